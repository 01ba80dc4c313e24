\(a,b)a-g(b)
g=\(f)-f
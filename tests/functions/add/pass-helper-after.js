(a,b)=>a-g(b)
g=x=>-x
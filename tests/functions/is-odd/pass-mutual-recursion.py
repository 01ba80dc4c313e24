f=lambda n:n>0and g(n%8-1)
g=lambda n:n<1or f(n-1)
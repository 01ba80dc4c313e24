f=lambda a,b:g(a,b)+1
g=lambda a,b:a+b
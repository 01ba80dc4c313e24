g=lambda a,b:a+b
f=lambda a,b:g(a,b)+1
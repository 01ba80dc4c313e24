g=lambda f:-f
f=lambda a,b:a-g(b)
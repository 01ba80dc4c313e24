g=lambda a,b:a+b
print(g(1,2),"x")
lambda a,b:a-g(b)
def g(x):return-x
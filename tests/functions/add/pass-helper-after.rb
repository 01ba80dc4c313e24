->a,b{a-g(b)}
def g(x)0-x end
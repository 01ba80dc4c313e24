M=lambda a,b:[a+b>>1,a][(a+b|a%3+b%3)&1]
S=lambda E:{1<<M(a,b)|1<<c for a,b in E for c in(a,b)if c-M(a,b)}
f=lambda E,*p:[p]*(S(zip(p,p[1:]))==S(E))+[r for n in{*range(9)}-{*p}if p==()or M(p[-1],n)in p[-2:] and S([(p[-1],n)])<=S(E)for r in f(E,*p,n)]
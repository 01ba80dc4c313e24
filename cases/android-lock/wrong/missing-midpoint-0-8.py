M=lambda a,b:[a,a+b>>1][1<<a|1<<b in(5,40,320,65,130,260,68)]
S=lambda E:{1<<M(a,b)|1<<c for a,b in E for c in(a,b)if c-M(a,b)}
f=lambda E,*p:[p]*(S(zip(p,p[1:]))==S(E))+[r for n in{*range(9)}-{*p}if p==()or M(p[-1],n)in p and S([(p[-1],n)])<=S(E)for r in f(E,*p,n)]
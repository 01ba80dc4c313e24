M=lambda a,b:[a,a+b>>1][a*10+b in(2,35,68,6,17,28,8,26)]
S=lambda E:{1<<M(a,b)|1<<c for a,b in E for c in(a,b)if c-M(a,b)}
f=lambda E,*p:[p]*(S(map(sorted,zip(p,p[1:])))==S(E))+[r for n in{*range(9)}-{*p}if p==()or M(*(e:=sorted([p[-1],n])))in(*p,n)and S([e])<=S(E)for r in f(E,*p,n)]
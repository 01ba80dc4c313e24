T=8**12-1
def f(d,A,G,s):
 while A&T<1:s+='%8x\n'%(G&T);A>>=36;G>>=36
 d or~A or exit(print(s[:-10].replace(*'0 ')))
 for x in sorted({*d}):
  k=int(x,16);w=T
  while w:=w>>4:
   a=A&A>>4;a&=a>>36&w*8**96//T;B=A;H=G;n=A&-A
   for _ in x*k:n&=a;b=n&-n;a^=b;B&=~(b*255*(T+2));H+=b*k;n|=b*(T+17)|b>>4
   b and f(d.replace(x,'',1),B,H,s)
f(input(),-1,0,'')
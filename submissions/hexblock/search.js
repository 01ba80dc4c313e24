T=8n**12n-1n
f=(d,A,G,s)=>{for(;!(A&T);A>>=36n,G>>=36n)s+=(G&T).toString(16).padStart(8)+`
`
d||~A||process.exit(console.log(s.slice(0,-10).replace(/0/g,' ')))
for(let x of new Set(d))for(let w=T;w>>=4n;b&&f(d.replace(x,''),B,H,s))for(a=A&A>>4n,a&=a>>36n&(w<<288n)/T,B=A,H=G,n=A&-A,c=k=BigInt('0x'+x);c--;n|=b*T+b*17n|b/16n)n&=a,a^=b=n&-n,B&=~(b*255n*(T+2n)),H+=b*k}
f(/\w+/.exec(require('fs').readFileSync(0))[0],-1n,0n,'')
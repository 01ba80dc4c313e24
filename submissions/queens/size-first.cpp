#import<iostream>
int n,i,q,b,v,s[999];main(){for(std::cin>>n;std::cin>>v;i++)if(v)q++,b|=s[i%n]++|s[i/n+99]++|s[i%n+i/n+200]++|s[i%n-i/n+500]++;std::cout<<(!b&q==n);}
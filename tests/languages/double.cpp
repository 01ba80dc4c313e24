#import<iostream>
main(){std::string s;std::cin>>s;std::cout<<s+s;}
#include<string.h>
char*f(char*s){for(char*a=s,*b=s+strlen(s),t;a<--b;*b=t)t=*a,*a++=*b;return s;}
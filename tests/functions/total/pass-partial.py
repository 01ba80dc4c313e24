from functools import*
f=partial(reduce,int.__add__)
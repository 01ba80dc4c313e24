g a b=a+b
f a b=g a b+1
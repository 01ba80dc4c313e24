\a b->a-g b
g f=0-f
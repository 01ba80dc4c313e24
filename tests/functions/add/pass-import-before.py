from operator import*
add
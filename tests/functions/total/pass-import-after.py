lambda l:reduce(add,l)
from functools import*
from operator import*
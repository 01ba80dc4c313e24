import Control.Monad
g%h=g.h
f n=forM_[1..n]$putStrLn%show
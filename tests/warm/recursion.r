# The C stack starts at a random place, so the last level does not always fit.
d=0;f=\(){d<<-d+1;f()};x=try(f(),T);d%/%10
main=call=encode=sys=len=type=print=0
lambda a,b:a+b
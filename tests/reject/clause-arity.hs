-- stderr: clause-arity.hs:4:1
-- stderr: different numbers of arguments
f 0 = 0
f a b = a
main = print (f 1)

-- stderr: unknown-extension.hs:3:14
-- stderr: no extension named LambdaCases
{-# LANGUAGE LambdaCases #-}
main = return ()

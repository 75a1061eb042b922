-- stderr: unsupported-extension.hs:3:26
-- stderr: TemplateHaskell is not supported
{-# LANGUAGE LambdaCase, TemplateHaskell #-}
main = return ()

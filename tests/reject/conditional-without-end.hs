-- stderr: conditional-without-end.hs:4:1
-- stderr: has no #endif
{-# LANGUAGE CPP #-}
#if __GLASGOW_HASKELL__ >= 800
main = return ()

{-# LANGUAGE CPP #-}
#define NEXT(x) (x + 1)
#define ALIAS NEXT
#define CHOOSE(x) ALIAS

main :: IO ()
#if 0X10 == 16 && +1
main = print [ALIAS(1), ALIAS (2), CHOOSE(0)(3) :: Int]
#endif

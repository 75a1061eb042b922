{-# LANGUAGE Haskell98 #-}
data (Eq a) => Bag a = Empty | a :& (Bag a) | !Int `Times` a

factorial :: Integer -> Integer
factorial 0 = 1
factorial (n + 1) = (n + 1) * factorial n

size :: Eq a => Bag a -> Int
size Empty = 0
size (_ :& rest) = 1 + size rest
size (n `Times` _) = n

main :: IO ()
main = print (factorial 20, size ('a' :& (3 `Times` 'b')))

-- The names of a class, a type and a method can be joined to the same text in several ways.
data T = T

data T_a = U

class C t where
  a, a_b, b :: t -> Int

instance C T where
  a _ = 1
  a_b _ = 2
  b _ = 3

instance C T_a where
  a _ = 4
  a_b _ = 5
  b _ = 6

main :: IO ()
main = print [a T, a_b T, b T, a U, a_b U, b U]

{-# LANGUAGE DataKinds, GADTs, TypeOperators #-}

-- Type-level literals that are made at run time, and proofs of equality.
import Data.Proxy
import Data.Type.Equality
import GHC.TypeLits

isFive :: SomeNat -> Bool
isFive (SomeNat n) = case sameNat n (Proxy :: Proxy 5) of
  Just Refl -> True
  Nothing -> False

main :: IO ()
main = do
  print (map someNatVal [5, -1, 2 ^ (70 :: Int)], map (fmap isFive . someNatVal) [4, 5])
  case someSymbolVal "made" of SomeSymbol s -> print (symbolVal s, sameSymbol s (Proxy :: Proxy "made"))
  print (natVal (Proxy :: Proxy (2 + 3 ^ 2 - Div 7 2)), symbolVal (Proxy :: Proxy (AppendSymbol "a" "b")))
  print (castWith (sym Refl) 'x', HRefl :: Int :~~: Int)

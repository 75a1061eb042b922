{-# LANGUAGE AllowAmbiguousTypes, DataKinds, FunctionalDependencies, GADTs, KindSignatures, MagicHash, RankNTypes #-}
{-# LANGUAGE ConstraintKinds, FlexibleContexts, ScopedTypeVariables, TypeApplications #-}
-- A class with one method gets an instance at run time, through `unsafeCoerce`.
import Data.Proxy
import GHC.Exts (unsafeCoerce#)
import GHC.TypeLits
import Numeric.Natural
import Unsafe.Coerce

class Holds s a | s -> a where held :: Proxy s -> a
newtype Holding a r = Holding (forall s. Holds s a => Proxy s -> r)

holding :: forall a r. a -> (forall s. Holds s a => Proxy s -> r) -> r
holding value use = unsafeCoerce (Holding use :: Holding a r) (const value) Proxy

newtype Residue s = Residue Int

power :: forall s. Holds s Int => Proxy s -> Residue s -> Int -> Int
power _ _ 0 = 1
power s (Residue x) n = x * power s (Residue x) (n - 1) `mod` held s

class Width where width :: Int
newtype Wide r = Wide (Width => r)

withWidth, withWidth' :: forall r. Int -> (Width => r) -> r
withWidth n use = unsafeCoerce @(Wide r) @(Int -> r) (Wide use) n
withWidth' n use = unsafeCoerce# (Wide use :: Wide r) $ n

data Evidence c = c => Evidence
newtype Knowing n = Knowing (KnownNat n => Evidence (KnownNat n))
newtype Named r = Named (forall s. KnownSymbol s => Proxy s -> r)

forge :: forall n. Natural -> Evidence (KnownNat n)
forge = unsafeCoerce (Knowing Evidence :: Knowing n)

main :: IO ()
main = do
  print [holding modulus (\s -> power s (Residue 3) 10) | modulus <- [7, 1000 :: Int]]
  print (holding 'a' (\outer -> holding "b" (\inner -> held outer : held inner)))
  print (withWidth 5 (width + 1), withWidth' 6 (replicate width 'x'), withWidth undefined ())
  print (case forge @3 3 of Evidence -> natVal (Proxy @3))
  putStrLn (unsafeCoerce (Named symbolVal) "name" Proxy)

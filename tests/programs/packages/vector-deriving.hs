{-# LANGUAGE DerivingVia, TypeFamilies #-}
-- A record and a newtype get unboxed vectors by deriving, as in vector 0.13.
import Data.Primitive (Prim)
import qualified Data.Vector.Generic as G
import qualified Data.Vector.Generic.Mutable as GM
import qualified Data.Vector.Primitive as P
import qualified Data.Vector.Unboxed as U
import GHC.Generics (Generic)

data Body = Body {name :: Char, mass :: Double, moons :: Int} deriving (Show, Generic)

instance U.IsoUnbox Body (Char, Double, Int)
newtype instance U.MVector s Body = MV_Body (U.MVector s (Char, Double, Int))
newtype instance U.Vector Body = V_Body (U.Vector (Char, Double, Int))
deriving via (Body `U.As` (Char, Double, Int)) instance GM.MVector U.MVector Body
deriving via (Body `U.As` (Char, Double, Int)) instance G.Vector U.Vector Body
instance U.Unbox Body

newtype Age = Age Int deriving newtype (Show, Prim)

newtype instance U.MVector s Age = MV_Age (P.MVector s Age)
newtype instance U.Vector Age = V_Age (P.Vector Age)
deriving via U.UnboxViaPrim Age instance GM.MVector U.MVector Age
deriving via U.UnboxViaPrim Age instance G.Vector U.Vector Age
instance U.Unbox Age

main :: IO ()
main = do
  let bodies = U.fromList [Body 'v' 0.5 0, Body 'e' 1 1, Body 'm' 0.25 2]
  print (U.filter ((> 0) . moons) (U.reverse bodies))
  print (U.sum (U.map mass bodies), U.map (Age . moons) bodies)

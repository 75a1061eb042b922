{-# LANGUAGE DeriveAnyClass, DeriveGeneric, OverloadedStrings #-}
import Control.Applicative
import Data.Binary
import Data.Binary.Get
import Data.Binary.Put
import qualified Data.ByteString as S
import qualified Data.ByteString.Lazy as L
import Data.Int
import qualified Data.Map as M
import Data.Ratio
import Data.Text (Text)
import GHC.Generics (Generic)
import Numeric.Natural

data Shape = Dot | Line Int16 Bool | Named {name :: Text, inner :: [Shape]} deriving (Eq, Show, Generic, Binary)

trip x = print (L.unpack (encode x), decode (encode x) == x)

-- One byte at a time.
trickle reader bytes = case pushEndOfInput (foldl pushChunk (runGetIncremental reader) (map S.singleton bytes)) of
  Done rest at x -> show (S.unpack rest, at, x)
  Fail _ _ message -> message
  Partial _ -> "partial"

main = do
  trip (Named "é" [Dot, Line (-2) True])
  trip (M.fromList [('€', Just (2 ^ 70 :: Integer)), ('a', Just (-5)), ('𝄞', Nothing)], 3 % 4 :: Rational)
  trip (-1.5 :: Double, Left (2 ^ 64 :: Natural) :: Either Natural (), GT, "ab" :: S.ByteString, negate (2 ^ 40) :: Integer)
  print (L.unpack (runPut (putWord32le 1 >> putInt16be (-2) >> putFloatbe 1.5)))
  putStrLn (trickle ((,,) <$> lookAhead getWord16be <*> getWord16le <*> getLazyByteStringNul) [1, 2, 65, 0, 9])
  putStrLn (trickle ((getWord16be *> empty) <|> isolate 1 getInt8) [255, 1, 2])
  putStrLn (trickle (label "header" getWord32be) [1, 2])
  print (runGetOrFail (skip 1 *> getRemainingLazyByteString <* isEmpty) "abc", runGetOrFail (isolate 2 getWord8 *> bytesRead) "abc" `failsWith` "isolate")
  where
    failsWith result text = either (\(_, _, message) -> take (length text) message == text) (const False) result

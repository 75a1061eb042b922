{-# LANGUAGE OverloadedStrings #-}
-- Lazy bytes and text give the same results wherever their chunks end.
import qualified Data.ByteString.Builder as Builder
import qualified Data.ByteString.Char8 as B
import qualified Data.ByteString.Lazy.Char8 as L
import Data.Char
import Data.List (nub, unfoldr)
import qualified Data.Text as T
import qualified Data.Text.Encoding as E
import Data.Text.Encoding.Error (lenientDecode)
import qualified Data.Text.IO as T
import qualified Data.Text.Lazy as TL
import qualified Data.Text.Lazy.Builder as TB
import qualified Data.Text.Lazy.Encoding as TL
import qualified Data.Text.Lazy.IO as TL
import qualified Data.Text.Read as R

bytes :: (Eq a, Show a) => (L.ByteString -> a) -> B.ByteString -> IO ()
bytes f whole = print (nub [f (L.fromChunks (cut n whole)) | n <- [1, 2, 5, 99]])
  where
    cut n = takeWhile (not . B.null) . unfoldr (Just . B.splitAt n)

text :: (Eq a, Show a) => (TL.Text -> a) -> IO ()
text f = print (nub [f (TL.fromChunks (T.chunksOf n " a\233::\19990:::\128512 \223b  ")) | n <- [1, 2, 5, 99]])

main :: IO ()
main = do
  bytes (unfoldr (L.readInt . L.dropWhile isSpace)) "12 -345 +6 -x"
  bytes (\s -> (L.lines s, L.words s, L.split 'a' s, L.group s, L.elemIndices 'a' s)) "aab\n\n c a"
  bytes (\s -> (L.stripSuffix "cd" s, L.stripPrefix "ab" s, compare s "abd", L.init s, L.inits s)) "abcd"
  bytes (TL.decodeUtf8With lenientDecode) "a\228\184\150\240\159\152\128\255z"
  text (\t -> (TL.splitOn "::" t, TL.breakOnEnd "::" t, TL.breakOnAll "::" t, TL.count ":" t))
  text (\t -> (TL.strip t, TL.words t, TL.toUpper t, TL.toTitle t, TL.reverse t, TL.takeWhileEnd (/= ':') t))
  text (\t -> (TL.chunksOf 4 t, TL.takeEnd 5 t, TL.dropEnd 5 t, TL.index t 9, TL.compareLength t 15))
  print (B.sort "the quick brown fox jumps", B.mapAccumR (\n c -> (n + 1 :: Int, chr (ord c + n))) 0 "aaa")
  print (B.readInteger "-1234567890123456789012345678901234567890!", B.unfoldrN 2 (\c -> Just (c, succ c)) 'a')
  print (E.encodeUtf16BE "a\128512", E.decodeUtf32LE (E.encodeUtf32LE "a\128512"), T.toCaseFold "Stra\223e")
  print (map R.double ["-1.05e2x", "1.e", "."], R.hexadecimal "0xfF" :: Either String (Int, T.Text))
  print . Builder.toLazyByteString $ mconcat
    [Builder.intDec minBound, Builder.word16BE 0x4142, Builder.wordHex 255, Builder.int8HexFixed (-2), "\233"]
  T.writeFile "data" "one \233\ntwo"
  TL.readFile "data" >>= \t -> print (TB.toLazyText (foldMap TB.fromLazyText (replicate 40 t)) == TL.replicate 40 t)

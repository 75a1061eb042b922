{-# LANGUAGE OverloadedStrings #-}
-- args: 500
-- max-allocated-mb: 5
-- bench-args: 220000
-- A log is built with Builder, split as ByteString, tidied as Text and reported as String.
import qualified Data.ByteString.Builder as Builder
import qualified Data.ByteString.Char8 as B
import qualified Data.ByteString.Lazy as Lazy
import Data.Char (isAlpha, ord, toUpper)
import Data.List (foldl', sortOn)
import qualified Data.Map.Strict as Map
import Data.Maybe (mapMaybe)
import Data.Ord (Down (..))
import qualified Data.Text as T
import Data.Text.Encoding (decodeUtf8)
import qualified Data.Text.IO as T
import System.Environment (getArgs)

data Entry = Entry {serial :: !Int, size :: !Int, message :: !T.Text}

logLine :: Int -> Builder.Builder
logLine i = Builder.intDec i <> ";" <> Builder.intDec (r `mod` 50000) <> ";" <> foldMap word [3, 211, 6007, 70001] <> "\n"
  where
    r = (i * i `mod` 2147483647) * 48271 `mod` 2147483647
    word k = Builder.stringUtf8 (vocabulary !! (r `div` k `mod` 12)) <> Builder.char7 ' '
    vocabulary = words "Disk full, RETRY café timeout! naïve cache miss (slow) Queue drained ok."

parseEntry :: B.ByteString -> Maybe Entry
parseEntry line = case B.split ';' line of
  [a, b, rest] -> Entry <$> int a <*> int b <*> pure (T.strip (decodeUtf8 rest))
  _ -> Nothing
  where
    int = fmap fst . B.readInt

keywords :: Entry -> [T.Text]
keywords = map (T.filter isAlpha) . T.words . T.toLower . message

render :: Entry -> String
render e = unwords [pad 8 (show (serial e)), pad 6 (show (size e)), map toUpper (T.unpack (T.replace "cache" "store" (message e)))]
  where
    pad width s = replicate (width - length s) '.' ++ s

main :: IO ()
main = do
  [count] <- map read <$> getArgs
  let bytes = Lazy.toStrict (Builder.toLazyByteString (foldMap logLine [1 .. count]))
      tally (totals, hash) e =
        let totals' = foldl' (\m w -> Map.insertWith (+) w (size e) m) totals (keywords e)
            hash' = foldl' (\h c -> (h * 33 + ord c) `rem` 1000000007) hash (render e)
         in totals' `seq` hash' `seq` (totals', hash')
      (weights, digest) = foldl' tally (Map.empty, 0) (mapMaybe parseEntry (B.lines bytes))
      top = take 4 (sortOn (Down . snd) (Map.toList weights))
  B.putStrLn (B.pack (show (B.length bytes)) <> " bytes")
  T.putStrLn (T.intercalate ", " [w <> "=" <> T.pack (show n) | (w, n) <- top])
  putStrLn ("digest " ++ show digest)

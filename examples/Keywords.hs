-- | The words that set each of some text files apart from the others, by tf-idf.
--
-- > idler run examples/Keywords.hs flow.html docs/*.md
--
-- It draws its flow into the first argument. Run it again, or after a crash, and it takes what had finished from
-- @keywords.store@.
module Main (main) where

import Control.Gear
import Control.Gear.Store (openStore)
import Control.Monad (forM)
import Data.Char (isAlpha)
import Data.List (isSuffixOf, sortOn)
import Data.Map.Strict (Map)
import qualified Data.Map.Strict as Map
import Data.Ord (Down (..))
import Data.Text (Text)
import qualified Data.Text as Text
import qualified Data.Text.IO as Text
import Data.Time (UTCTime)
import System.Directory (getModificationTime)
import System.Environment (getArgs)
import System.Exit (die)

type Counts = Map Text Int

-- | Each file comes with the time of its last change, so that the checkpoints of an older text are not used.
keywords :: [(FilePath, UTCTime)] -> Flow (Gear Text)
keywords files = do
  counts <- forM files $ \(path, changed) -> do
    text <- gearIO ("read " ++ path) (pure ((changed,) <$> Text.readFile path))
    gear ("count " ++ path) (countWords <$> use (snd <$> text))
  weights <- gear "weigh" (rarity <$> traverse use counts)
  ranked <- forM (zip files counts) $ \((path, _), own) ->
    gear ("rank " ++ path) (describe path <$> use weights <*> use own)
  gear "report" (Text.unlines <$> traverse use ranked)

countWords :: Text -> Counts
countWords = Map.fromListWith (+) . map (,1) . filter ((> 2) . Text.length) . Text.split (not . isAlpha) . Text.toLower

-- | A word weighs more the fewer files have it, and nothing if all do.
rarity :: [Counts] -> Map Text Double
rarity counts =
  Map.map (\having -> log (fromIntegral (length counts) / having)) (Map.unionsWith (+) (map (1 <$) counts))

describe :: FilePath -> Map Text Double -> Counts -> Text
describe path weights own = Text.unwords (Text.pack (path ++ ":") : map fst (take 6 (sortOn (Down . snd) scores)))
  where
    scores =
      filter ((> 0) . snd) (Map.toList (Map.intersectionWith (\count weight -> fromIntegral count * weight) own weights))

main :: IO ()
main = do
  arguments <- getArgs
  case arguments of
    picture : paths@(_ : _) | any (`isSuffixOf` picture) [".html", ".dot"] -> do
      files <- zip paths <$> mapM getModificationTime paths
      store <- openStore "keywords.store"
      runFlow (traced picture <> checkpointed store <> retrying 2) (keywords files) >>= Text.putStr
    _ -> die "usage: Keywords (PICTURE.html | PICTURE.dot) FILE..."

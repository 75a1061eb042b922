-- Every splitter option, on delimiters at the ends and side by side.
import Data.List.Split

main :: IO ()
main = do
  let texts = ["", ",", "a", ",a,,b,", "a,,,b", ",,"]
      blanks = [id, condense, dropInnerBlanks, dropInitBlank, dropFinalBlank, dropBlanks]
  sequence_
    [ print (map (split (place (blank (oneOf ",")))) texts)
    | place <- [id, dropDelims, keepDelimsL, keepDelimsR], blank <- blanks ]
  print [f text | f <- [splitOn ",,", splitOn "", endBy ",", wordsBy (== ','), linesBy (== ',')], text <- texts]
  print (take 2 (splitOn "x" (cycle "abx")), take 3 (head (splitOn "x" (repeat 'a'))), chunksOf 2 "abcde")
  print (splitPlaces [2, 9, 1] "abcd", splitPlacesBlanks [2, 9, 1] "abcd", divvy 3 2 "abcdefgh")

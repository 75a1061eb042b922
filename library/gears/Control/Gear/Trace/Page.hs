-- | A trace as one web page, with no script and nothing to fetch.
module Control.Gear.Trace.Page (toPage) where

import Control.Gear.Trace.Record
import Data.IntMap.Strict (IntMap)
import qualified Data.IntMap.Strict as IntMap
import Data.List (foldl', sort, sortOn)

-- | A browser is slow to show more gears than this, and nobody reads them.
mostShown :: Int
mostShown = 5000

-- | A summary, the graph from left to right, and a table of the gears with a bar for the time of each.
toPage :: Trace -> String
toPage trace = unlines $
  [ "<!DOCTYPE html>", "<html lang=\"en\">", "<meta charset=\"utf-8\">"
  , "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">"
  , tag "title" [] "Trace of a flow", tag "style" [] style, tag "h1" [] "Trace of a flow", tag "p" [] summary ]
  ++ [tag "p" [] ("Only the first " ++ show mostShown ++ " are shown. A path that ends in .dot gets them all.")
     | count > mostShown]
  ++ [tag "div" [("class", "wide")] (graph trace shown)
     , tag "div" [("class", "wide")] (table trace total shown), "</html>"]
  where
    shown = take mostShown (gears trace)
    count = length (gears trace)
    total = maximum (0 : map (ended . snd) (gears trace))
    counted n = show n ++ if n == 1 then " gear" else " gears"
    summary = concat
      [ counted count, " in ", showTime total, ". The ", tag "b" [] "critical path"
      , " has ", counted (length (criticalPath trace))
      , " and takes ", showTime (criticalTime trace), "." ]
      ++ if all carriesData (edges trace) then "" else " A dashed arrow leads to a gear that a goto chose."

style :: String
style = unlines
  [ ""
  , ":root { color-scheme: light dark; --ink: #1f2328; --soft: #59636e; --line: #9aa4ae; --paper: #fff; --box: #f3f5f7;"
  , "  --critical: #b8500a; --failed: #ffdcd7 }"
  , "@media (prefers-color-scheme: dark) { :root { --ink: #e6edf3; --soft: #a3adb8; --line: #68727d; --paper: #14181d;"
  , "  --box: #232930; --critical: #f5a352; --failed: #5c2320 } }"
  , "body { font: 14px/1.5 system-ui, sans-serif; margin: 24px; color: var(--ink); background: var(--paper) }"
  , "h1 { font-size: 20px; margin: 0 } b, tr.critical td:first-child { color: var(--critical); font-weight: 600 }"
  , ".wide { overflow-x: auto; margin: 16px 0 } svg { display: block }"
  , "rect { fill: var(--box); stroke: var(--line) } .failed rect { fill: var(--failed) } .skipped rect { fill: none }"
  , "text { font: 13px monospace; fill: var(--ink); white-space: pre }"
  , "text + text { font-size: 11px; fill: var(--soft) }"
  , "path { fill: none; stroke: var(--line) } .chosen { stroke-dasharray: 4 3 }"
  , "marker path { fill: var(--soft); stroke: none }"
  , "path.critical, .critical rect { stroke: var(--critical); stroke-width: 2 }"
  , "table { border-collapse: collapse; width: 100% } th { text-align: left; color: var(--soft); font-weight: 400 }"
  , "td, th { padding: 2px 16px 2px 0; border-bottom: 1px solid var(--box) } td:first-child { white-space: pre }"
  , ".number { text-align: right; white-space: nowrap } tr.failed { background: var(--failed) }"
  , ".span { width: 50%; min-width: 160px } .span div { height: 10px; min-width: 1px; background: var(--line) }"
  , ".critical .span div { background: var(--critical) } tr.failed td:nth-child(6) { min-width: 20em }"
  ]

tag :: String -> [(String, String)] -> String -> String
tag element attributes inside = concat ["<", element, concatMap attribute attributes, ">", inside, "</", element, ">"]
  where
    attribute (key, value) = if null value then "" else concat [" ", key, "=\"", value, "\""]

escape :: String -> String
escape = concatMap spell . legible
  where
    spell '<' = "&lt;"
    spell '>' = "&gt;"
    spell '&' = "&amp;"
    spell '"' = "&quot;"
    spell other = [other]

classes :: Trace -> (Int, Record) -> (String, String)
classes trace (number, record) = ("class", unwords (["critical" | isCritical trace number] ++ kind (ending record)))
  where
    kind Finished = []
    kind (Failed _) = ["failed"]
    kind _ = ["skipped"]

table :: Trace -> Double -> [(Int, Record)] -> String
table trace total shown = tag "table" [] (unlines (heading : map line shown))
  where
    heading = tag "tr" [] (cells "th" "Gear" ["Start", "Time", "Node", "Attempts"] "Outcome" "")
    line gear@(_, record) = tag "tr" [classes trace gear] $ cells "td" (escape (name record))
      [showTime (started record), showTime (duration record), show (node record), show (attempts record)]
      (escape (remark (ending record)))
      (tag "div" [("style", "margin-left: " ++ share (started record) ++ "; width: " ++ share (duration record))] "")
    cells cell gear numbers outcome bar = concat
      [tag cell [] gear, concatMap (tag cell [("class", "number")]) numbers
      , tag cell [] outcome, tag cell [("class", "span")] bar]
    share time = show (fromIntegral (floor (1000 * time / max total 1e-9) :: Int) / 10 :: Double) ++ "%"

-- | The left edge, the width and the middle height of a gear's box.
data Box = Box {left, width, middle :: !Int}

boxHeight, rowHeight, gap, longestName :: Int
boxHeight = 42
rowHeight = 54
gap = 48
longestName = 32

shortName :: Record -> String
shortName record = case splitAt longestName (legible (name record)) of
  (whole, []) -> whole
  (start, _) -> start ++ "…"

-- | Each gear stands one column after the last that it waited for, and as near to their mean height as there is room.
layOut :: [(Int, Record)] -> IntMap Box
layOut shown = snd (foldl' addColumn (2, IntMap.empty) columns)
  where
    awaited known record =
      [value | number <- inputs record ++ causes record, Just value <- [IntMap.lookup number known]]
    ranks = foldl' (\known (number, record) -> IntMap.insert number (1 + maximum (0 : awaited known record)) known)
      IntMap.empty shown
    columns = IntMap.fromListWith (++) [(ranks IntMap.! fst gear, [gear]) | gear <- shown]
    addColumn (!x, !boxes) column =
      (x + widest + gap, IntMap.fromList (zip numbers (map (Box x widest) heights)) <> boxes)
      where
        (wishes, numbers) =
          unzip (sort [(mean (map middle (awaited boxes record)), number) | (number, record) <- column])
        heights =
          drop 1 (scanl (\above wish -> max wish (above + rowHeight)) (2 + boxHeight `div` 2 - rowHeight) wishes)
        widest = 20 + maximum
          [max (8 * sum (map cellsFor (shortName record))) (7 * length (caption record)) | (_, record) <- column]
    mean heights = sum heights `div` max 1 (length heights)
    cellsFor character = if character >= '\x2e80' then 2 else 1

graph :: Trace -> [(Int, Record)] -> String
graph trace shown = tag "svg" (("role", "img") : ("aria-label", "The flow as a graph") : size) . unlines $
  arrowhead : concatMap arrow (sortOn onCriticalPath (edges trace)) ++ map box shown
  where
    boxes = layOut shown
    extent measure = 2 + maximum (0 : map measure (IntMap.elems boxes))
    size = numeric
      [("width", extent (\it -> left it + width it)), ("height", extent (\it -> middle it + rowHeight `div` 2))]
    numeric = map (fmap (show @Int))
    arrowhead = tag "marker"
      ([("id", "tip"), ("orient", "auto"), ("markerUnits", "userSpaceOnUse")]
        ++ numeric [("markerWidth", 8), ("markerHeight", 8), ("refY", 4)])
      (tag "path" [("d", "M0 0L8 4L0 8z")] "")
    arrow edge =
      [ tag "path" [("class", kinds), ("marker-end", "url(#tip)"), ("d", curve source target)] ""
      | let kinds = unwords (["critical" | onCriticalPath edge] ++ ["chosen" | not (carriesData edge)])
      , Just source <- [IntMap.lookup (from edge) boxes], Just target <- [IntMap.lookup (to edge) boxes] ]
    box gear@(number, record) = tag "g" [classes trace gear] $ concat
      [ tag "title" [] (escape (name record))
      , tag "rect"
          (numeric [("x", x), ("y", y - boxHeight `div` 2), ("width", wide), ("height", boxHeight), ("rx", 5)]) ""
      , tag "text" (numeric [("x", x + 10), ("y", y - 3)]) (escape (shortName record))
      , tag "text" (numeric [("x", x + 10), ("y", y + 13)]) (caption record) ]
      where
        Box x wide y = boxes IntMap.! number

-- | An arrow that passes other columns does so in the space below its source's row.
curve :: Box -> Box -> String
curve source target
  | end - begin <= gap = move ++ bend (begin, middle source) (end, middle target)
  | otherwise = move ++ bend (begin, middle source) (begin + gap - 8, lane) ++ "H" ++ show (end - gap + 16)
      ++ bend (end - gap + 16, lane) (end, middle target)
  where
    (begin, end, lane) = (left source + width source, left target - 8, middle source + rowHeight `div` 2)
    move = 'M' : unwords (map show [begin, middle source])
    bend (x, y) (u, v) = let half = (x + u) `div` 2 in 'C' : unwords (map show [half, y, half, v, u, v])

-- | Pictures of binary trees, for debugging.
module Data.Containers.Drawing (Shape (..), draw) where

-- | What a picture shows of a node.
data Shape tree = Leaf String | Fork String tree tree

-- | Takes whether a node hangs its children below it, and not to each side, and whether to leave lines between nodes.
draw :: (tree -> Shape tree) -> Bool -> Bool -> tree -> String
draw shape hangs wide = unlines . if hangs then hanging [] else rotated [] []
  where
    hanging bars tree = case shape tree of
      Leaf label -> [labelled bars label]
      Fork label left right ->
        labelled bars label : gap bars ++ hanging (bar : bars) left ++ gap bars ++ hanging (blank : bars) right
    rotated below above tree = case shape tree of
      Leaf label -> [labelled below label]
      Fork label left right ->
        rotated (bar : above) (blank : above) right ++ gap above
          ++ labelled below label : gap below ++ rotated (blank : below) (bar : below) left
    labelled bars label = concat (reverse (drop 1 bars)) ++ (if null bars then "" else "+--") ++ label
    gap bars = [concat (reverse bars) ++ "|" | wide]
    (bar, blank) = ("|  ", "   ")

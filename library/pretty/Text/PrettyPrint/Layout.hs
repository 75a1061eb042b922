-- | Documents as sets of layouts, after Hughes and Peyton Jones, and the choice of the best.
module Text.PrettyPrint.Layout
  ( Layout (..), TextDetails (..), nest, beside, above, separate, fill, best, oneLine
  ) where

-- | A piece of text.
data TextDetails = Chr !Char | Str String | PStr String
  deriving (Eq, Show)

-- | A set of layouts of one text. Indentation after a piece of text counts from its end.
data Layout
  = Blank
  | -- | Ends the line.
    Break Layout
  | -- | A piece of text, with its width.
    Text TextDetails !Int Layout
  | Nest !Int Layout
  | -- | The first has the longer first line, or is 'Impossible'.
    Choice Layout Layout
  | Impossible

-- | Indents.
nest :: Int -> Layout -> Layout
nest !depth layout = case layout of
  Nest more inner -> nest (depth + more) inner
  Impossible -> Impossible
  Blank -> Blank
  _ -> if depth == 0 then layout else Nest depth layout

choice :: Layout -> Layout -> Layout
choice Blank _ = Blank
choice first second = Choice first second

-- | Continues the last line of the first layout, with a space between if asked.
beside :: Layout -> Bool -> Layout -> Layout
beside first spaced second = go first
  where
    go Impossible = Impossible
    go Blank = second
    go (Choice a b) = Choice (go a) (go b)
    go (Nest depth a) = Nest depth (go a)
    go (Break a) = Break (go a)
    go (Text piece width rest) = Text piece width $ case rest of
      Blank -> continueLine spaced second
      _ -> go rest

-- | A layout that follows text on its line, where its own indentation does not count.
continueLine :: Bool -> Layout -> Layout
continueLine _ Blank = Blank
continueLine spaced (Nest _ layout) = continueLine spaced layout
continueLine spaced layout = if spaced then Text (Chr ' ') 1 layout else layout

-- | Puts the second layout, indented, below the first. Unless they are kept apart, it starts on the
-- last line of the first if that ends before its indentation.
above :: Layout -> Bool -> Int -> Layout -> Layout
above first apart indentation second = go indentation first
  where
    go !_ Impossible = Impossible
    go depth Blank = nest depth second
    go depth (Choice a b) = Choice (go depth a) (go depth b)
    go depth (Nest more a) = Nest more (go (depth - more) a)
    go depth (Break a) = Break (go depth a)
    go depth (Text piece width rest) = Text piece width $ case rest of
      Blank -> startLine apart (depth - width) second
      _ -> go (depth - width) rest

-- | A layout below the text that has just ended.
startLine :: Bool -> Int -> Layout -> Layout
startLine _ !_ Blank = Blank
startLine apart depth (Nest more layout) = startLine apart (depth + more) layout
startLine apart depth layout
  | not apart && depth > 0 = Text (Str (replicate depth ' ')) depth layout
  | otherwise = Break (nest depth layout)

-- | All on one line, or each on lines of its own.
separate :: Bool -> [Layout] -> Layout
separate spaced = from 0
  where
    from _ [] = Blank
    from indentation (first : others) = go indentation first
      where
        stacked = foldr (\a -> above a False 0) Blank others
        inRow = foldr (`beside` spaced) Blank others
        go !_ Impossible = Impossible
        go depth Blank = nest depth (from 0 others)
        go depth (Choice a b) = Choice (go depth a) (above b False depth stacked)
        go depth (Nest more a) = Nest more (go (depth - more) a)
        go depth (Break a) = Break (above a False depth stacked)
        go depth (Text piece width rest) = Text piece width (afterText (depth - width) rest)
        afterText depth (Nest _ a) = afterText depth a
        afterText depth Blank = oneLine (continueLine spaced inRow) `choice` startLine False depth stacked
        afterText depth a = go depth a

-- | As many on each line as fit.
fill :: Bool -> [Layout] -> Layout
fill spaced = from
  where
    from [] = Blank
    from (first : others) = go 0 first others
    go !_ Impossible _ = Impossible
    go depth Blank others = nest depth (from others)
    go depth (Choice a b) others = Choice (go depth a others) (above b False depth (from others))
    go depth (Nest more a) others = Nest more (go (depth - more) a others)
    go depth (Break a) others = Break (above a False depth (from others))
    go depth (Text piece width rest) others = Text piece width (afterText (depth - width) rest others)
    afterText depth (Nest _ a) others = afterText depth a others
    afterText _ Blank [] = Blank
    afterText depth Blank (Blank : others) = afterText depth Blank others
    afterText depth Blank (next : others) =
      continueLine spaced (go (depth - fromEnum spaced) (unindented (oneLine next)) others)
        `choice` startLine False depth (from (next : others))
    afterText depth a others = go depth a others
    unindented (Nest _ a) = a
    unindented a = a

-- | The layout that takes one line, if there is one.
oneLine :: Layout -> Layout
oneLine (Break _) = Impossible
oneLine (Text piece width rest) = Text piece width (oneLine rest)
oneLine (Nest depth rest) = Nest depth (oneLine rest)
oneLine (Choice first _) = oneLine first
oneLine layout = layout

-- | Makes each choice for the longest first line that fits a page's width, and whose text, without
-- its indentation, fits a ribbon's.
best :: Int -> Int -> Layout -> Layout
best pageWidth ribbon = lineStart pageWidth
  where
    lineStart !room (Nest depth rest) = Nest depth (lineStart (room - depth) rest)
    lineStart room (Choice a b) = pick room 0 (lineStart room a) (lineStart room b)
    lineStart room layout = within room 0 layout
    within !room !used layout = case layout of
      Break rest -> Break (lineStart (room - used) rest)
      Text piece width rest -> Text piece width (within room (used + width) rest)
      Nest _ rest -> within room used rest
      Choice a b -> pick room used (within room used a) (within room used b)
      _ -> layout
    pick room used a b = if fits (min room ribbon - used) a then a else b
    fits room layout = room >= 0 && case layout of
      Impossible -> False
      Text _ width rest -> fits (room - width) rest
      _ -> True

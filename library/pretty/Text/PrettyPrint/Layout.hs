-- | Documents as sets of layouts, after Hughes and Peyton Jones, and the choice of the best.
module Text.PrettyPrint.Layout
  ( Layout (..), TextDetails (..), AnnotDetails (..), Style (..), Mode (..), style, txtPrinter
  , nest, beside, above, separate, fill, possible, display
  ) where

import Control.DeepSeq (NFData)
import GHC.Generics (Generic)

-- | A piece of text.
data TextDetails = Chr !Char | Str String | PStr String
  deriving (Eq, Show, Generic)

instance NFData TextDetails

-- | A piece of text with its width, or an end of an annotation.
data AnnotDetails a = AnnotStart | NoAnnot !TextDetails !Int | AnnotEnd a
  deriving (Eq, Show, Functor)

-- | A set of layouts of one text. Indentation after a piece of text counts from its end.
data Layout a
  = Blank
  | -- | Ends the line.
    Break (Layout a)
  | -- | A piece of text, with its width.
    Text (AnnotDetails a) !Int (Layout a)
  | Nest !Int (Layout a)
  | -- | The first has the longer first line, or is 'Impossible'.
    Choice (Layout a) (Layout a)
  | Impossible
  deriving (Functor)

-- | Indents.
nest :: Int -> Layout a -> Layout a
nest !depth layout = case layout of
  Nest more inner -> nest (depth + more) inner
  Impossible -> Impossible
  Blank -> Blank
  _ -> if depth == 0 then layout else Nest depth layout

choice :: Layout a -> Layout a -> Layout a
choice Blank _ = Blank
choice first second = Choice first second

-- | Continues the last line of the first layout, with a space between if asked.
beside :: Layout a -> Bool -> Layout a -> Layout a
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
continueLine :: Bool -> Layout a -> Layout a
continueLine _ Blank = Blank
continueLine spaced (Nest _ layout) = continueLine spaced layout
continueLine spaced layout = if spaced then Text (NoAnnot (Chr ' ') 1) 1 layout else layout

-- | Puts the second layout, indented, below the first. Unless they are kept apart, it starts on the
-- last line of the first if that ends before its indentation.
above :: Layout a -> Bool -> Int -> Layout a -> Layout a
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
startLine :: Bool -> Int -> Layout a -> Layout a
startLine _ !_ Blank = Blank
startLine apart depth (Nest more layout) = startLine apart (depth + more) layout
startLine apart depth layout
  | not apart && depth > 0 = Text (NoAnnot (Str (replicate depth ' ')) depth) depth layout
  | otherwise = Break (nest depth layout)

-- | All on one line, or each on lines of its own.
separate :: Bool -> [Layout a] -> Layout a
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
fill :: Bool -> [Layout a] -> Layout a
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
oneLine :: Layout a -> Layout a
oneLine (Break _) = Impossible
oneLine (Text piece width rest) = Text piece width (oneLine rest)
oneLine (Nest depth rest) = Nest depth (oneLine rest)
oneLine (Choice first _) = oneLine first
oneLine layout = layout

-- | Makes each choice for the longest first line that fits a page's width, and whose text, without
-- its indentation, fits a ribbon's.
best :: Int -> Int -> Layout a -> Layout a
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

-- | Whether the set has a layout.
possible :: Layout a -> Bool
possible (Text _ _ rest) = possible rest
possible (Nest _ rest) = possible rest
possible Impossible = False
possible _ = True

-- | How to render.
data Style = Style {mode :: Mode, lineLength :: Int, ribbonsPerLine :: Float}
  deriving (Eq, Show, Generic)

-- | Ways of rendering.
data Mode
  = PageMode
  | -- | Shifts text sideways where indentation would leave the page.
    ZigZagMode
  | -- | No indentation, and lines of any length.
    LeftMode
  | OneLineMode
  deriving (Eq, Show, Generic)

-- | Lines of 100 characters, with at most two thirds of that in text.
style :: Style
style = Style PageMode 100 1.5

-- | Puts a piece of text in front of a string.
txtPrinter :: TextDetails -> String -> String
txtPrinter (Chr c) = (c :)
txtPrinter (Str s) = (s ++)
txtPrinter (PStr s) = (s ++)

-- | Folds the pieces of the layout that a mode, a line length and a ribbon ratio choose.
display :: Mode -> Int -> Float -> (AnnotDetails a -> r -> r) -> r -> Layout a -> r
display how width ribbons emit end whole = case how of
  OneLineMode -> flat ' ' (\_ b -> b) whole
  LeftMode -> flat '\n' (\a b -> if possible a then a else b) whole
  PageMode -> lineStart 0 (best width ribbon whole)
  ZigZagMode -> lineStart 0 (best maxBound ribbon whole)
  where
    ribbon = round (fromIntegral width / ribbons)
    shift = (width - ribbon) `quot` 2
    newline = emit (NoAnnot (Chr '\n') 1)
    flat separator pick = go
      where
        go (Choice a b) = go (pick a b)
        go (Nest _ rest) = go rest
        go (Break rest) = emit (NoAnnot (Chr separator) 1) (go rest)
        go (Text details _ rest) = emit details (go rest)
        go _ = end
    spelt text = emit (NoAnnot (Str text) (length text))
    lineStart !column layout = case layout of
      Nest depth rest -> lineStart (column + depth) rest
      Text {}
        | how == ZigZagMode && column >= width - ribbon -> shifted '/' (indented (column - shift) layout)
        | how == ZigZagMode && column < 0 -> shifted '\\' (indented (column + shift) layout)
        | otherwise -> indented column layout
      _ -> within column layout
    shifted mark = newline . spelt (replicate shift mark) . newline
    indented column = spelt (replicate column ' ') . within column
    within !column layout = case layout of
      Break rest -> newline (lineStart column rest)
      Text details size rest -> emit details (within (column + size) rest)
      Nest _ rest -> within column rest
      _ -> end

-- | Combinators that describe the possible layouts of a text, and renderers that choose one.
module Text.PrettyPrint.HughesPJ
  ( Doc, TextDetails (..), isEmpty
    -- * Text
  , empty, char, text, ptext, sizedText, zeroWidthText, int, integer, float, double, rational
  , semi, comma, colon, space, equals, lparen, rparen, lbrack, rbrack, lbrace, rbrace
  , parens, brackets, braces, quotes, doubleQuotes
  , maybeParens, maybeBrackets, maybeBraces, maybeQuotes, maybeDoubleQuotes
    -- * Combining
  , (<>), (<+>), hcat, hsep, ($$), ($+$), vcat, sep, cat, fsep, fcat, nest, hang, punctuate
    -- * Rendering
  , render, Style (..), style, renderStyle, Mode (..), fullRender, txtPrinter
  ) where

import Control.DeepSeq (NFData (..))
import Data.String (IsString (..))
import qualified Prelude as Semigroup ((<>))
import Prelude hiding ((<>))
import Text.PrettyPrint.Layout (Layout (..), TextDetails (..))
import qualified Text.PrettyPrint.Layout as Layout

infixl 6 <>, <+>
infixl 5 $$, $+$

-- | A text with its possible layouts. Joins are put off, so that a chain of them can be made from
-- the right, in linear time. Their flags ask for a space between, and forbid overlap.
data Doc = Laid Layout | Beside Doc Bool Doc | Above Doc Bool Doc

instance Semigroup Doc where (<>) = (<>)
instance Monoid Doc where { mempty = empty; mappend = (Semigroup.<>) }
instance IsString Doc where fromString = text
instance Eq Doc where a == b = render a == render b
instance NFData Doc where rnf = rnf . render

instance Show Doc where
  showsPrec _ doc rest = fullRender (mode style) (lineLength style) (ribbonsPerLine style) txtPrinter rest doc

layouts :: Doc -> Layout
layouts (Laid layout) = layout
layouts (Beside first spaced second) = go first spaced (layouts second)
  where
    go (Beside a inner b) outer rest | inner == outer = go a inner (go b outer rest)
    go a outer rest = Layout.beside (layouts a) outer rest
layouts (Above first apart second) = go first apart (layouts second)
  where
    go (Above a inner b) outer rest = go a inner (go b outer rest)
    go a outer rest = Layout.above (layouts a) outer 0 rest

-- | No text and no height.
empty :: Doc
empty = Laid Blank

-- | Whether a document is 'empty'.
isEmpty :: Doc -> Bool
isEmpty (Laid Blank) = True
isEmpty _ = False

piece :: TextDetails -> Int -> Doc
piece details width = Laid (Text details width Blank)

-- | One character.
char :: Char -> Doc
char c = piece (Chr c) 1

-- | One line of text.
text :: String -> Doc
text s = sizedText (length s) s

-- | 'text'.
ptext :: String -> Doc
ptext s = piece (PStr s) (length s)

-- | Text that counts as having some width.
sizedText :: Int -> String -> Doc
sizedText width s = piece (Str s) width

-- | Text that takes no room, such as markup.
zeroWidthText :: String -> Doc
zeroWidthText = sizedText 0

-- | A number, as 'show' gives it.
int :: Int -> Doc
int = text . show

-- | A number, as 'show' gives it.
integer :: Integer -> Doc
integer = text . show

-- | A number, as 'show' gives it.
float :: Float -> Doc
float = text . show

-- | A number, as 'show' gives it.
double :: Double -> Doc
double = text . show

-- | A number, as 'show' gives it.
rational :: Rational -> Doc
rational = text . show

-- | Punctuation.
semi, comma, colon, space, equals, lparen, rparen, lbrack, rbrack, lbrace, rbrace :: Doc
semi = char ';'
comma = char ','
colon = char ':'
space = char ' '
equals = char '='
lparen = char '('
rparen = char ')'
lbrack = char '['
rbrack = char ']'
lbrace = char '{'
rbrace = char '}'

-- | Encloses a document.
parens, brackets, braces, quotes, doubleQuotes :: Doc -> Doc
parens = maybeParens True
brackets = maybeBrackets True
braces = maybeBraces True
quotes = maybeQuotes True
doubleQuotes = maybeDoubleQuotes True

-- | Encloses a document if the first argument is true.
maybeParens, maybeBrackets, maybeBraces, maybeQuotes, maybeDoubleQuotes :: Bool -> Doc -> Doc
maybeParens = enclose '(' ')'
maybeBrackets = enclose '[' ']'
maybeBraces = enclose '{' '}'
maybeQuotes = enclose '\'' '\''
maybeDoubleQuotes = enclose '"' '"'

enclose :: Char -> Char -> Bool -> Doc -> Doc
enclose open close wanted doc = if wanted then char open <> doc <> char close else doc

joined :: (Doc -> Bool -> Doc -> Doc) -> Bool -> Doc -> Doc -> Doc
joined how flag a b
  | isEmpty b = a
  | isEmpty a = b
  | otherwise = how a flag b

-- | Side by side.
(<>) :: Doc -> Doc -> Doc
(<>) = joined Beside False

-- | Side by side, with a space between unless one is empty.
(<+>) :: Doc -> Doc -> Doc
(<+>) = joined Beside True

-- | One above the other. The second starts on the first's last line if that ends before its indentation.
($$) :: Doc -> Doc -> Doc
($$) = joined Above False

-- | One above the other, without overlap.
($+$) :: Doc -> Doc -> Doc
($+$) = joined Above True

-- | '<>' over a list.
hcat :: [Doc] -> Doc
hcat = Laid . foldr (\doc -> Layout.beside (layouts doc) False) Blank

-- | '<+>' over a list.
hsep :: [Doc] -> Doc
hsep = Laid . foldr (\doc -> Layout.beside (layouts doc) True) Blank

-- | '$$' over a list.
vcat :: [Doc] -> Doc
vcat = Laid . foldr (\doc rest -> layouts (Above doc False (Laid rest))) Blank

-- | 'hsep' if that fits on a line, and otherwise 'vcat'.
sep :: [Doc] -> Doc
sep = Laid . Layout.separate True . map layouts

-- | 'hcat' if that fits on a line, and otherwise 'vcat'.
cat :: [Doc] -> Doc
cat = Laid . Layout.separate False . map layouts

-- | Fills lines, with spaces between.
fsep :: [Doc] -> Doc
fsep = Laid . Layout.fill True . map layouts

-- | Fills lines, without spaces.
fcat :: [Doc] -> Doc
fcat = Laid . Layout.fill False . map layouts

-- | Indents.
nest :: Int -> Doc -> Doc
nest depth = Laid . Layout.nest depth . layouts

-- | The second document beside the first, or indented below it.
hang :: Doc -> Int -> Doc -> Doc
hang first depth second = sep [first, nest depth second]

-- | Adds punctuation to all but the last.
punctuate :: Doc -> [Doc] -> [Doc]
punctuate mark (doc : rest@(_ : _)) = (doc <> mark) : punctuate mark rest
punctuate _ docs = docs

-- | How to render.
data Style = Style {mode :: Mode, lineLength :: Int, ribbonsPerLine :: Float}
  deriving (Eq, Show)

-- | Ways of rendering.
data Mode
  = PageMode
  | -- | Shifts text sideways where indentation would leave the page.
    ZigZagMode
  | -- | No indentation, and lines of any length.
    LeftMode
  | OneLineMode
  deriving (Eq, Show)

-- | Lines of 100 characters, with at most two thirds of that in text.
style :: Style
style = Style PageMode 100 1.5

-- | In the default 'style'.
render :: Doc -> String
render = renderStyle style

-- | In a style.
renderStyle :: Style -> Doc -> String
renderStyle (Style how width ribbons) = fullRender how width ribbons txtPrinter ""

-- | Puts a piece of text in front of a string.
txtPrinter :: TextDetails -> String -> String
txtPrinter (Chr c) = (c :)
txtPrinter (Str s) = (s ++)
txtPrinter (PStr s) = (s ++)

-- | Folds the pieces of text of the layout that a mode, a line length and a ribbon ratio choose.
fullRender :: Mode -> Int -> Float -> (TextDetails -> a -> a) -> a -> Doc -> a
fullRender how width ribbons emit end doc = case how of
  OneLineMode -> flat ' ' (\_ b -> b) (layouts doc)
  LeftMode -> flat '\n' (\a b -> if possible a then a else b) (layouts doc)
  PageMode -> lineStart 0 (Layout.best width ribbon (layouts doc))
  ZigZagMode -> lineStart 0 (Layout.best maxBound ribbon (layouts doc))
  where
    ribbon = round (fromIntegral width / ribbons)
    shift = (width - ribbon) `quot` 2
    newline = emit (Chr '\n')
    flat separator pick = go
      where
        go (Choice a b) = go (pick a b)
        go (Nest _ rest) = go rest
        go (Break rest) = emit (Chr separator) (go rest)
        go (Text details _ rest) = emit details (go rest)
        go _ = end
    possible (Text _ _ rest) = possible rest
    possible (Nest _ rest) = possible rest
    possible Impossible = False
    possible _ = True
    lineStart !column layout = case layout of
      Nest depth rest -> lineStart (column + depth) rest
      Text {}
        | how == ZigZagMode && column >= width - ribbon -> shifted '/' (indented (column - shift) layout)
        | how == ZigZagMode && column < 0 -> shifted '\\' (indented (column + shift) layout)
        | otherwise -> indented column layout
      _ -> within column layout
    shifted mark = newline . emit (Str (replicate shift mark)) . newline
    indented column = emit (Str (replicate column ' ')) . within column
    within !column layout = case layout of
      Break rest -> newline (lineStart column rest)
      Text details size rest -> emit details (within (column + size) rest)
      Nest _ rest -> within column rest
      _ -> end

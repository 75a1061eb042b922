-- Documents and their combinators. The module that includes this defines `DOC` as their type, and `NOTE` as that of
-- their annotations. The brackets are for a type with a parameter.
{- HLINT ignore "Redundant bracket" -}

infixl 6 <>, <+>
infixl 5 $$, $+$

-- | A text with its possible layouts. Joins are put off, so that a chain of them can be made from
-- the right, in linear time. Their flags ask for a space between, and forbid overlap.
data DOC = Laid (Layout NOTE) | Beside (DOC) Bool (DOC) | Above (DOC) Bool (DOC)
  deriving (Generic)

instance Semigroup (DOC) where (<>) = (<>)
instance Monoid (DOC) where { mempty = empty; mappend = (Semigroup.<>) }
instance IsString (DOC) where fromString = text
instance Eq (DOC) where a == b = render a == render b
instance NFData (DOC) where rnf = rnf . render

instance Show (DOC) where
  showsPrec _ doc rest = fullRender (mode style) (lineLength style) (ribbonsPerLine style) txtPrinter rest doc

layouts :: DOC -> Layout NOTE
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
empty :: DOC
empty = Laid Blank

-- | Whether a document is 'empty'.
isEmpty :: DOC -> Bool
isEmpty (Laid Blank) = True
isEmpty _ = False

piece :: TextDetails -> Int -> DOC
piece details width = Laid (Text (NoAnnot details width) width Blank)

-- | One character.
char :: Char -> DOC
char c = piece (Chr c) 1

-- | One line of text.
text :: String -> DOC
text s = sizedText (length s) s

-- | 'text'.
ptext :: String -> DOC
ptext s = piece (PStr s) (length s)

-- | Text that counts as having some width.
sizedText :: Int -> String -> DOC
sizedText width s = piece (Str s) width

-- | Text that takes no room, such as markup.
zeroWidthText :: String -> DOC
zeroWidthText = sizedText 0

-- | A number, as 'show' gives it.
int :: Int -> DOC
int = text . show

-- | A number, as 'show' gives it.
integer :: Integer -> DOC
integer = text . show

-- | A number, as 'show' gives it.
float :: Float -> DOC
float = text . show

-- | A number, as 'show' gives it.
double :: Double -> DOC
double = text . show

-- | A number, as 'show' gives it.
rational :: Rational -> DOC
rational = text . show

-- | Punctuation.
semi, comma, colon, space, equals, lparen, rparen, lbrack, rbrack, lbrace, rbrace :: DOC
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
parens, brackets, braces, quotes, doubleQuotes :: DOC -> DOC
parens = maybeParens True
brackets = maybeBrackets True
braces = maybeBraces True
quotes = maybeQuotes True
doubleQuotes = maybeDoubleQuotes True

-- | Encloses a document if the first argument is true.
maybeParens, maybeBrackets, maybeBraces, maybeQuotes, maybeDoubleQuotes :: Bool -> DOC -> DOC
maybeParens = enclose '(' ')'
maybeBrackets = enclose '[' ']'
maybeBraces = enclose '{' '}'
maybeQuotes = enclose '\'' '\''
maybeDoubleQuotes = enclose '"' '"'

enclose :: Char -> Char -> Bool -> DOC -> DOC
enclose open close wanted doc = if wanted then char open <> doc <> char close else doc

joined :: (DOC -> Bool -> DOC -> DOC) -> Bool -> DOC -> DOC -> DOC
joined how flag a b
  | isEmpty b = a
  | isEmpty a = b
  | otherwise = how a flag b

-- | Side by side.
(<>) :: DOC -> DOC -> DOC
(<>) = joined Beside False

-- | Side by side, with a space between unless one is empty.
(<+>) :: DOC -> DOC -> DOC
(<+>) = joined Beside True

-- | One above the other. The second starts on the first's last line if that ends before its indentation.
($$) :: DOC -> DOC -> DOC
($$) = joined Above False

-- | One above the other, without overlap.
($+$) :: DOC -> DOC -> DOC
($+$) = joined Above True

-- | '<>' over a list.
hcat :: [DOC] -> DOC
hcat = Laid . foldr (\doc -> Layout.beside (layouts doc) False) Blank

-- | '<+>' over a list.
hsep :: [DOC] -> DOC
hsep = Laid . foldr (\doc -> Layout.beside (layouts doc) True) Blank

-- | '$$' over a list.
vcat :: [DOC] -> DOC
vcat = Laid . foldr (\doc rest -> layouts (Above doc False (Laid rest))) Blank

-- | 'hsep' if that fits on a line, and otherwise 'vcat'.
sep :: [DOC] -> DOC
sep = Laid . Layout.separate True . map layouts

-- | 'hcat' if that fits on a line, and otherwise 'vcat'.
cat :: [DOC] -> DOC
cat = Laid . Layout.separate False . map layouts

-- | Fills lines, with spaces between.
fsep :: [DOC] -> DOC
fsep = Laid . Layout.fill True . map layouts

-- | Fills lines, without spaces.
fcat :: [DOC] -> DOC
fcat = Laid . Layout.fill False . map layouts

-- | Indents.
nest :: Int -> DOC -> DOC
nest depth = Laid . Layout.nest depth . layouts

-- | The second document beside the first, or indented below it.
hang :: DOC -> Int -> DOC -> DOC
hang first depth second = sep [first, nest depth second]

-- | Adds punctuation to all but the last.
punctuate :: DOC -> [DOC] -> [DOC]
punctuate mark (doc : rest@(_ : _)) = (doc <> mark) : punctuate mark rest
punctuate _ docs = docs

-- | In the default 'style'.
render :: DOC -> String
render = renderStyle style

-- | In a style.
renderStyle :: Style -> DOC -> String
renderStyle (Style how width ribbons) = fullRender how width ribbons txtPrinter ""

-- | Folds the pieces of text of the layout that a mode, a line length and a ribbon ratio choose.
fullRender :: Mode -> Int -> Float -> (TextDetails -> r -> r) -> r -> DOC -> r
fullRender how width ribbons emit end = Layout.display how width ribbons textOnly end . layouts
  where
    textOnly (NoAnnot details _) = emit details
    textOnly _ = id

-- | The same document, with the joins that were put off made.
reduceDoc :: DOC -> DOC
reduceDoc = Laid . layouts

-- | The first document, unless it has no layout.
first :: DOC -> DOC -> DOC
first a b = if Layout.possible (layouts a) then a else b

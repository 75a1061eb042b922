-- The class of types that have a layout. The module that includes this defines `DOC` as the type of documents.

-- | How much detail to give.
newtype PrettyLevel = PrettyLevel Int
  deriving (Eq, Ord, Show)

-- | The usual detail.
prettyNormal :: PrettyLevel
prettyNormal = PrettyLevel 0

-- | Define 'pPrint', or 'pPrintPrec' with its detail and precedence.
class Pretty a where
  pPrintPrec :: PrettyLevel -> Rational -> a -> DOC
  pPrintPrec _ _ = pPrint
  pPrint :: a -> DOC
  pPrint = pPrintPrec prettyNormal 0
  pPrintList :: PrettyLevel -> [a] -> DOC
  pPrintList level = brackets . commas . map (plain level)

-- | The rendered layout.
prettyShow :: Pretty a => a -> String
prettyShow = render . pPrint

-- | 'maybeParens'.
prettyParen :: Bool -> DOC -> DOC
prettyParen = maybeParens

plain :: Pretty a => PrettyLevel -> a -> DOC
plain level = pPrintPrec level 0

commas :: [DOC] -> DOC
commas = fsep . punctuate comma

applied :: Pretty a => PrettyLevel -> Rational -> String -> a -> DOC
applied level precedence name a = maybeParens (precedence > 10) (text name <+> pPrintPrec level 11 a)

instance Pretty () where pPrint = text . show
instance Pretty Bool where pPrint = text . show
instance Pretty Ordering where pPrint = text . show
instance Pretty Int where pPrint = text . show
instance Pretty Integer where pPrint = text . show
instance Pretty Float where pPrint = text . show
instance Pretty Double where pPrint = text . show
instance Pretty Char where { pPrint = char; pPrintList _ = text . show }
instance Pretty a => Pretty [a] where pPrintPrec level _ = pPrintList level
instance Pretty a => Pretty (Maybe a) where pPrintPrec level precedence = maybe (text "Nothing") (applied level precedence "Just")

instance (Pretty a, Pretty b) => Pretty (Either a b) where
  pPrintPrec level precedence = either (applied level precedence "Left") (applied level precedence "Right")

instance (Pretty a, Pretty b) => Pretty (a, b) where
  pPrintPrec l _ (a, b) = parens (commas [plain l a, plain l b])

instance (Pretty a, Pretty b, Pretty c) => Pretty (a, b, c) where
  pPrintPrec l _ (a, b, c) = parens (commas [plain l a, plain l b, plain l c])

instance (Pretty a, Pretty b, Pretty c, Pretty d) => Pretty (a, b, c, d) where
  pPrintPrec l _ (a, b, c, d) = parens (commas [plain l a, plain l b, plain l c, plain l d])

instance (Pretty a, Pretty b, Pretty c, Pretty d, Pretty e) => Pretty (a, b, c, d, e) where
  pPrintPrec l _ (a, b, c, d, e) = parens (commas [plain l a, plain l b, plain l c, plain l d, plain l e])

instance (Pretty a, Pretty b, Pretty c, Pretty d, Pretty e, Pretty f) => Pretty (a, b, c, d, e, f) where
  pPrintPrec l _ (a, b, c, d, e, f) = parens (commas [plain l a, plain l b, plain l c, plain l d, plain l e, plain l f])

instance (Pretty a, Pretty b, Pretty c, Pretty d, Pretty e, Pretty f, Pretty g) => Pretty (a, b, c, d, e, f, g) where
  pPrintPrec l _ (a, b, c, d, e, f, g) = parens (commas [plain l a, plain l b, plain l c, plain l d, plain l e, plain l f, plain l g])

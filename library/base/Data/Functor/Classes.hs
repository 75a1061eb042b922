-- | 'Eq', 'Ord', 'Read' and 'Show' for type constructors.
module Data.Functor.Classes
  ( Eq1 (..), eq1, Ord1 (..), compare1, Read1 (..), readsPrec1, Show1 (..), showsPrec1
  , Eq2 (..), eq2, Ord2 (..), compare2, Read2 (..), readsPrec2, Show2 (..), showsPrec2
  , readsData, readsUnaryWith, readsBinaryWith, showsUnaryWith, showsBinaryWith
  , readPrec1, liftReadListDefault, liftReadListPrecDefault, readData, readUnaryWith, readBinaryWith
  , readPrec2, liftReadList2Default, liftReadListPrec2Default, readsUnary, readsUnary1, readsBinary1, showsUnary
  , showsUnary1, showsBinary1
  ) where

import Control.Monad (guard, (>=>))
import Data.Functor.Const (Const (..))
import Data.Functor.Identity (Identity (..))
import Data.Ord (Down (..))
import Data.Proxy (Proxy (..))
import GHC.Base (NonEmpty (..))
import Text.Read (Lexeme (Ident), Read (..), ReadPrec, lexP, parens, prec, readPrec_to_S, readS_to_Prec, step)
import Text.Show (showListWith)

-- | Equality, given that of the elements.
class Eq1 f where
  liftEq :: (a -> b -> Bool) -> f a -> f b -> Bool

-- | Order, given that of the elements.
class Eq1 f => Ord1 f where
  liftCompare :: (a -> b -> Ordering) -> f a -> f b -> Ordering

-- | Reading, given that of an element and of a list of them. Define 'liftReadsPrec' or 'liftReadPrec'.
class Read1 f where
  liftReadsPrec :: (Int -> ReadS a) -> ReadS [a] -> Int -> ReadS (f a)
  liftReadsPrec one many = readPrec_to_S (liftReadPrec (readS_to_Prec one) (readS_to_Prec (const many)))
  liftReadPrec :: ReadPrec a -> ReadPrec [a] -> ReadPrec (f a)
  liftReadPrec one many = readS_to_Prec (liftReadsPrec (readPrec_to_S one) (readPrec_to_S many 0))
  liftReadListPrec :: ReadPrec a -> ReadPrec [a] -> ReadPrec [f a]
  liftReadListPrec one many = readS_to_Prec (const (liftReadList (readPrec_to_S one) (readPrec_to_S many 0)))
  liftReadList :: (Int -> ReadS a) -> ReadS [a] -> ReadS [f a]
  liftReadList one many = readListWith (liftReadsPrec one many 0)

-- | Showing, given that of an element and of a list of them.
class Show1 f where
  liftShowsPrec :: (Int -> a -> ShowS) -> ([a] -> ShowS) -> Int -> f a -> ShowS
  liftShowList :: (Int -> a -> ShowS) -> ([a] -> ShowS) -> [f a] -> ShowS
  liftShowList one many = showListWith (liftShowsPrec one many 0)

-- | 'Eq1' for two kinds of element.
class Eq2 f where
  liftEq2 :: (a -> b -> Bool) -> (c -> d -> Bool) -> f a c -> f b d -> Bool

-- | 'Ord1' for two kinds of element.
class Eq2 f => Ord2 f where
  liftCompare2 :: (a -> b -> Ordering) -> (c -> d -> Ordering) -> f a c -> f b d -> Ordering

-- | 'Read1' for two kinds of element.
class Read2 f where
  liftReadsPrec2 :: (Int -> ReadS a) -> ReadS [a] -> (Int -> ReadS b) -> ReadS [b] -> Int -> ReadS (f a b)
  liftReadsPrec2 oneA manyA oneB manyB = readPrec_to_S (lifted2 liftReadPrec2 oneA manyA oneB manyB)
  liftReadPrec2 :: ReadPrec a -> ReadPrec [a] -> ReadPrec b -> ReadPrec [b] -> ReadPrec (f a b)
  liftReadPrec2 oneA manyA oneB manyB = readS_to_Prec (lowered2 liftReadsPrec2 oneA manyA oneB manyB)
  liftReadListPrec2 :: ReadPrec a -> ReadPrec [a] -> ReadPrec b -> ReadPrec [b] -> ReadPrec [f a b]
  liftReadListPrec2 oneA manyA oneB manyB = readS_to_Prec (const (lowered2 liftReadList2 oneA manyA oneB manyB))
  liftReadList2 :: (Int -> ReadS a) -> ReadS [a] -> (Int -> ReadS b) -> ReadS [b] -> ReadS [f a b]
  liftReadList2 oneA manyA oneB manyB = readListWith (liftReadsPrec2 oneA manyA oneB manyB 0)

-- | 'Show1' for two kinds of element.
class Show2 f where
  liftShowsPrec2
    :: (Int -> a -> ShowS) -> ([a] -> ShowS) -> (Int -> b -> ShowS) -> ([b] -> ShowS) -> Int -> f a b -> ShowS
  liftShowList2 :: (Int -> a -> ShowS) -> ([a] -> ShowS) -> (Int -> b -> ShowS) -> ([b] -> ShowS) -> [f a b] -> ShowS
  liftShowList2 oneA manyA oneB manyB = showListWith (liftShowsPrec2 oneA manyA oneB manyB 0)

-- | '==' by way of 'Eq1'.
eq1 :: (Eq1 f, Eq a) => f a -> f a -> Bool
eq1 = liftEq (==)

-- | 'compare' by way of 'Ord1'.
compare1 :: (Ord1 f, Ord a) => f a -> f a -> Ordering
compare1 = liftCompare compare

-- | 'readsPrec' by way of 'Read1'.
readsPrec1 :: (Read1 f, Read a) => Int -> ReadS (f a)
readsPrec1 = liftReadsPrec readsPrec readList

-- | 'showsPrec' by way of 'Show1'.
showsPrec1 :: (Show1 f, Show a) => Int -> f a -> ShowS
showsPrec1 = liftShowsPrec showsPrec showList

-- | '==' by way of 'Eq2'.
eq2 :: (Eq2 f, Eq a, Eq b) => f a b -> f a b -> Bool
eq2 = liftEq2 (==) (==)

-- | 'compare' by way of 'Ord2'.
compare2 :: (Ord2 f, Ord a, Ord b) => f a b -> f a b -> Ordering
compare2 = liftCompare2 compare compare

-- | 'readsPrec' by way of 'Read2'.
readsPrec2 :: (Read2 f, Read a, Read b) => Int -> ReadS (f a b)
readsPrec2 = liftReadsPrec2 readsPrec readList readsPrec readList

-- | 'showsPrec' by way of 'Show2'.
showsPrec2 :: (Show2 f, Show a, Show b) => Int -> f a b -> ShowS
showsPrec2 = liftShowsPrec2 showsPrec showList showsPrec showList

-- | Reads a constructor's name, and gives it to a function that reads the fields.
readsData :: (String -> ReadS a) -> Int -> ReadS a
readsData fields precedence = readParen (precedence > 10) (lex >=> uncurry fields)

-- | For 'readsData': a constructor with one field.
readsUnaryWith :: (Int -> ReadS a) -> String -> (a -> t) -> String -> ReadS t
readsUnaryWith field name build found text = [(build a, rest) | found == name, (a, rest) <- field 11 text]

-- | For 'readsData': a constructor with two fields.
readsBinaryWith :: (Int -> ReadS a) -> (Int -> ReadS b) -> String -> (a -> b -> t) -> String -> ReadS t
readsBinaryWith first second name build found text =
  [(build a b, rest) | found == name, (a, next) <- first 11 text, (b, rest) <- second 11 next]

-- | 'readPrec' by way of 'Read1'.
readPrec1 :: (Read1 f, Read a) => ReadPrec (f a)
readPrec1 = liftReadPrec readPrec readListPrec

-- | 'liftReadList' by way of 'liftReadListPrec'.
liftReadListDefault :: Read1 f => (Int -> ReadS a) -> ReadS [a] -> ReadS [f a]
liftReadListDefault one many = readPrec_to_S (liftReadListPrec (readS_to_Prec one) (readS_to_Prec (const many))) 0

-- | 'liftReadListPrec' by way of 'liftReadPrec'.
liftReadListPrecDefault :: Read1 f => ReadPrec a -> ReadPrec [a] -> ReadPrec [f a]
liftReadListPrecDefault one many = readS_to_Prec (const (readListWith (readPrec_to_S (liftReadPrec one many) 0)))

-- | 'readPrec' by way of 'Read2'.
readPrec2 :: (Read2 f, Read a, Read b) => ReadPrec (f a b)
readPrec2 = liftReadPrec2 readPrec readListPrec readPrec readListPrec

-- | 'liftReadList2' by way of 'liftReadListPrec2'.
liftReadList2Default :: Read2 f => (Int -> ReadS a) -> ReadS [a] -> (Int -> ReadS b) -> ReadS [b] -> ReadS [f a b]
liftReadList2Default oneA manyA oneB manyB = readPrec_to_S (lifted2 liftReadListPrec2 oneA manyA oneB manyB) 0

-- | 'liftReadListPrec2' by way of 'liftReadPrec2'.
liftReadListPrec2Default :: Read2 f => ReadPrec a -> ReadPrec [a] -> ReadPrec b -> ReadPrec [b] -> ReadPrec [f a b]
liftReadListPrec2Default oneA manyA oneB manyB =
  readS_to_Prec (const (readListWith (readPrec_to_S (liftReadPrec2 oneA manyA oneB manyB) 0)))

lifted2
  :: (ReadPrec a -> ReadPrec [a] -> ReadPrec b -> ReadPrec [b] -> r)
  -> (Int -> ReadS a) -> ReadS [a] -> (Int -> ReadS b) -> ReadS [b] -> r
lifted2 f oneA manyA oneB manyB =
  f (readS_to_Prec oneA) (readS_to_Prec (const manyA)) (readS_to_Prec oneB) (readS_to_Prec (const manyB))

lowered2
  :: ((Int -> ReadS a) -> ReadS [a] -> (Int -> ReadS b) -> ReadS [b] -> r)
  -> ReadPrec a -> ReadPrec [a] -> ReadPrec b -> ReadPrec [b] -> r
lowered2 f oneA manyA oneB manyB = f (readPrec_to_S oneA) (readPrec_to_S manyA 0) (readPrec_to_S oneB) (readPrec_to_S manyB 0)

-- | 'readsUnaryWith' for a field with 'Read'.
readsUnary :: Read a => String -> (a -> t) -> String -> ReadS t
readsUnary = readsUnaryWith readsPrec

-- | 'readsUnaryWith' for a field with 'Read1'.
readsUnary1 :: (Read1 f, Read a) => String -> (f a -> t) -> String -> ReadS t
readsUnary1 = readsUnaryWith readsPrec1

-- | 'readsBinaryWith' for fields with 'Read1'.
readsBinary1 :: (Read1 f, Read1 g, Read a) => String -> (f a -> g a -> t) -> String -> ReadS t
readsBinary1 = readsBinaryWith readsPrec1 readsPrec1

-- | 'showsUnaryWith' for a field with 'Show'.
showsUnary :: Show a => String -> Int -> a -> ShowS
showsUnary = showsUnaryWith showsPrec

-- | 'showsUnaryWith' for a field with 'Show1'.
showsUnary1 :: (Show1 f, Show a) => String -> Int -> f a -> ShowS
showsUnary1 = showsUnaryWith showsPrec1

-- | 'showsBinaryWith' for fields with 'Show1'.
showsBinary1 :: (Show1 f, Show1 g, Show a) => String -> Int -> f a -> g a -> ShowS
showsBinary1 = showsBinaryWith showsPrec1 showsPrec1

-- | Reads an application of a constructor.
readData :: ReadPrec a -> ReadPrec a
readData = parens . prec 10

-- | For 'readData': a constructor with one field.
readUnaryWith :: ReadPrec a -> String -> (a -> t) -> ReadPrec t
readUnaryWith field name build = (lexP >>= guard . (== Ident name)) *> (build <$> step field)

-- | For 'readData': a constructor with two fields.
readBinaryWith :: ReadPrec a -> ReadPrec b -> String -> (a -> b -> t) -> ReadPrec t
readBinaryWith first second name build = readUnaryWith first name build <*> step second

-- | Shows a constructor with one field.
showsUnaryWith :: (Int -> a -> ShowS) -> String -> Int -> a -> ShowS
showsUnaryWith field name precedence a = showParen (precedence > 10) (showString name . showChar ' ' . field 11 a)

-- | Shows a constructor with two fields.
showsBinaryWith :: (Int -> a -> ShowS) -> (Int -> b -> ShowS) -> String -> Int -> a -> b -> ShowS
showsBinaryWith first second name precedence a b =
  showParen (precedence > 10) (showsUnaryWith first name 0 a . showChar ' ' . second 11 b)

-- | What follows a lexeme, if that comes next.
after :: String -> String -> [String]
after lexeme text = [rest | (found, rest) <- lex text, found == lexeme]

readListWith :: ReadS a -> ReadS [a]
readListWith element = readParen False (after "[" >=> close <> from)
  where
    close text = map ([],) (after "]" text)
    from text = [(x : xs, rest) | (x, next) <- element text, (xs, rest) <- close next ++ (after "," next >>= from)]

instance Eq1 [] where
  liftEq equal = go
    where
      go (x : xs) (y : ys) = equal x y && go xs ys
      go xs ys = null xs && null ys

instance Ord1 [] where
  liftCompare order = go
    where
      go (x : xs) (y : ys) = order x y <> go xs ys
      go xs ys = compare (null ys) (null xs)

instance Read1 [] where liftReadsPrec _ many _ = many
instance Show1 [] where liftShowsPrec _ many _ = many

instance Eq1 Maybe where
  liftEq equal (Just a) (Just b) = equal a b
  liftEq _ a b = null a && null b

instance Ord1 Maybe where
  liftCompare order (Just a) (Just b) = order a b
  liftCompare _ a b = compare (null b) (null a)

instance Read1 Maybe where
  liftReadsPrec one _ precedence =
    readParen False (map (Nothing,) . after "Nothing") <> readsData (readsUnaryWith one "Just" Just) precedence

instance Show1 Maybe where
  liftShowsPrec one _ precedence = maybe (showString "Nothing") (showsUnaryWith one "Just" precedence)

instance Eq1 NonEmpty where liftEq equal (x :| xs) (y :| ys) = liftEq equal (x : xs) (y : ys)
instance Ord1 NonEmpty where liftCompare order (x :| xs) (y :| ys) = liftCompare order (x : xs) (y : ys)

instance Read1 NonEmpty where
  liftReadsPrec one many precedence = readParen (precedence > 5) $ \text ->
    [(x :| xs, rest) | (x, next) <- one 6 text, (xs, rest) <- after ":|" next >>= many]

instance Show1 NonEmpty where
  liftShowsPrec one many precedence (x :| xs) = showParen (precedence > 5) (one 6 x . showString " :| " . many xs)

instance Eq1 Identity where liftEq equal (Identity a) (Identity b) = equal a b
instance Ord1 Identity where liftCompare order (Identity a) (Identity b) = order a b
instance Read1 Identity where liftReadsPrec one _ = readsData (readsUnaryWith one "Identity" Identity)
instance Show1 Identity where liftShowsPrec one _ precedence = showsUnaryWith one "Identity" precedence . runIdentity

instance Eq1 Down where liftEq equal (Down a) (Down b) = equal a b
instance Ord1 Down where liftCompare order (Down a) (Down b) = order a b
instance Read1 Down where liftReadsPrec one _ = readsData (readsUnaryWith one "Down" Down)
instance Show1 Down where liftShowsPrec one _ precedence (Down a) = showsUnaryWith one "Down" precedence a

instance Eq1 Proxy where liftEq _ _ _ = True
instance Ord1 Proxy where liftCompare _ _ _ = EQ
instance Read1 Proxy where liftReadsPrec _ _ = readsPrec
instance Show1 Proxy where liftShowsPrec _ _ = showsPrec

instance Eq2 (,) where liftEq2 f g (a, c) (b, d) = f a b && g c d
instance Ord2 (,) where liftCompare2 f g (a, c) (b, d) = f a b <> g c d

instance Read2 (,) where
  liftReadsPrec2 first _ second _ _ = readParen True $ \text ->
    [((a, b), rest) | (a, next) <- first 0 text, (b, rest) <- after "," next >>= second 0]

instance Show2 (,) where
  liftShowsPrec2 first _ second _ _ (a, b) = showParen True (first 0 a . showChar ',' . second 0 b)

instance Eq2 Either where
  liftEq2 f g = either (\a -> either (f a) (const False)) (either (const False) . g)

instance Ord2 Either where
  liftCompare2 f g = either (\a -> either (f a) (const LT)) (either (const GT) . g)

instance Read2 Either where
  liftReadsPrec2 left _ right _ = readsData (readsUnaryWith left "Left" Left <> readsUnaryWith right "Right" Right)

instance Show2 Either where
  liftShowsPrec2 left _ right _ precedence =
    either (showsUnaryWith left "Left" precedence) (showsUnaryWith right "Right" precedence)

instance Eq2 Const where liftEq2 f _ (Const a) (Const b) = f a b
instance Ord2 Const where liftCompare2 f _ (Const a) (Const b) = f a b
instance Read2 Const where liftReadsPrec2 one _ _ _ = readsData (readsUnaryWith one "Const" Const)
instance Show2 Const where liftShowsPrec2 one _ _ _ precedence = showsUnaryWith one "Const" precedence . getConst

instance Eq a => Eq1 ((,) a) where liftEq = liftEq2 (==)
instance Ord a => Ord1 ((,) a) where liftCompare = liftCompare2 compare
instance Read a => Read1 ((,) a) where liftReadsPrec = liftReadsPrec2 readsPrec readList
instance Show a => Show1 ((,) a) where liftShowsPrec = liftShowsPrec2 showsPrec showList

instance Eq a => Eq1 (Either a) where liftEq = liftEq2 (==)
instance Ord a => Ord1 (Either a) where liftCompare = liftCompare2 compare
instance Read a => Read1 (Either a) where liftReadsPrec = liftReadsPrec2 readsPrec readList
instance Show a => Show1 (Either a) where liftShowsPrec = liftShowsPrec2 showsPrec showList

instance Eq a => Eq1 (Const a) where liftEq = liftEq2 (==)
instance Ord a => Ord1 (Const a) where liftCompare = liftCompare2 compare
instance Read a => Read1 (Const a) where liftReadsPrec = liftReadsPrec2 readsPrec readList
instance Show a => Show1 (Const a) where liftShowsPrec = liftShowsPrec2 showsPrec showList

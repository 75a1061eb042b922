{-# LANGUAGE CPP #-}

-- | "Text.PrettyPrint.HughesPJ" for documents whose parts carry annotations.
module Text.PrettyPrint.Annotated.HughesPJ
  ( Doc, TextDetails (..), isEmpty
    -- * Text
  , empty, char, text, ptext, sizedText, zeroWidthText, int, integer, float, double, rational
  , semi, comma, colon, space, equals, lparen, rparen, lbrack, rbrack, lbrace, rbrace
  , parens, brackets, braces, quotes, doubleQuotes
  , maybeParens, maybeBrackets, maybeBraces, maybeQuotes, maybeDoubleQuotes
    -- * Combining
  , (<>), (<+>), hcat, hsep, ($$), ($+$), vcat, sep, cat, fsep, fcat, nest, hang, punctuate
    -- * Rendering
  , render, Style (..), style, renderStyle, Mode (..), fullRender, txtPrinter, reduceDoc, first
    -- * Annotations
  , AnnotDetails (..), annotate, Span (..), renderSpans, renderDecorated, renderDecoratedM, fullRenderAnn
  ) where

import Control.DeepSeq (NFData (..))
import Data.String (IsString (..))
import GHC.Generics (Generic)
import qualified Prelude as Semigroup ((<>))
import Prelude hiding ((<>))
import Text.PrettyPrint.Layout (AnnotDetails (..), Layout (..), Mode (..), Style (..), TextDetails (..), style, txtPrinter)
import qualified Text.PrettyPrint.Layout as Layout

#define DOC Doc a
#define NOTE a
#include "../Documents.inc"

instance Functor Doc where
  fmap f = Laid . fmap f . layouts

-- | Attaches a value to a document.
annotate :: a -> Doc a -> Doc a
annotate note doc = Laid (Text AnnotStart 0 (Layout.beside (layouts doc) False (Text (AnnotEnd note) 0 Blank)))

-- | 'fullRender' that also meets the ends of annotations.
fullRenderAnn :: Mode -> Int -> Float -> (AnnotDetails a -> r -> r) -> r -> Doc a -> r
fullRenderAnn how width ribbons emit end = Layout.display how width ribbons emit end . layouts

-- | A rendered document is a sequence of these. Unlike in 'AnnotDetails', both ends of an annotation have its value.
data Event a = Open a | Close a | Plain String

events :: Doc a -> [Event a]
events = fst . fullRenderAnn (mode style) (lineLength style) (ribbonsPerLine style) step ([], [])
  where
    step (NoAnnot details _) ~(later, open) = (Plain (txtPrinter details "") : later, open)
    step (AnnotEnd note) ~(later, open) = (Close note : later, note : open)
    step AnnotStart ~(later, open) = (map Open (take 1 open) ++ later, drop 1 open)

-- | Where an annotation lies in a rendered text.
data Span a = Span {spanStart :: !Int, spanLength :: !Int, spanAnnotation :: a}
  deriving (Eq, Show, Functor)

-- | The text, and its annotations in the order in which they start.
renderSpans :: Doc a -> (String, [Span a])
renderSpans doc = (concat [shown | Plain shown <- rendered], fst (foldr step ([], []) (zip offsets rendered)))
  where
    rendered = events doc
    offsets = scanl (\at event -> case event of { Plain shown -> at + length shown; _ -> at }) 0 rendered
    step (at, Open note) (spans, end : ends) = (Span at (end - at) note : spans, ends)
    step (at, Close _) (spans, ends) = (spans, at : ends)
    step _ found = found

-- | The text, with marks before and after each annotation.
renderDecorated :: (a -> String) -> (a -> String) -> Doc a -> String
renderDecorated open close = concatMap (onEvent open close id) . events

-- | Runs an action for each start and end of an annotation and each piece of text, and then the last.
renderDecoratedM :: Monad m => (a -> m r) -> (a -> m r) -> (String -> m r) -> m r -> Doc a -> m r
renderDecoratedM open close plain end = foldr ((>>) . onEvent open close plain) end . events

onEvent :: (a -> r) -> (a -> r) -> (String -> r) -> Event a -> r
onEvent open _ _ (Open note) = open note
onEvent _ close _ (Close note) = close note
onEvent _ _ plain (Plain shown) = plain shown

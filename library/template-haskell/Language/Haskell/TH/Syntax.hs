-- | What a package needs to declare instances of 'Lift'. No splice can ever ask for one, and the methods fail.
module Language.Haskell.TH.Syntax
  (Lift (..), Quote, Q, runIO, Exp (..), Lit (..), Bytes (..), Code, unsafeCodeCoerce, unTypeCode, liftData) where

import Control.Monad.IO.Class (MonadIO)
import Data.Int
import Data.List.NonEmpty (NonEmpty)
import Data.Ratio (Ratio)
import Data.Word
import Foreign.ForeignPtr (ForeignPtr)
import Numeric.Natural (Natural)

-- | As much of the syntax of expressions as instances are known to build.
data Exp = AppE Exp Exp | LitE Lit | ListE [Exp] | TupE [Maybe Exp]

data Lit = CharL Char | StringL String | IntegerL Integer | RationalL Rational | StringPrimL [Word8] | BytesPrimL Bytes

data Bytes = Bytes {bytesPtr :: ForeignPtr Word8, bytesOffset, bytesSize :: Word}

-- | The monad of splices.
newtype Q a = Q (IO a)
  deriving (Functor, Applicative, Monad, MonadFail, MonadIO)

runIO :: IO a -> Q a
runIO = Q

-- | Monads in which syntax is made.
class Monad m => Quote m

instance Quote Q
instance Quote IO

-- | The syntax of an expression of type @a@.
newtype Code m a = Code (m Exp)

unsafeCodeCoerce :: m Exp -> Code m a
unsafeCodeCoerce = Code

unTypeCode :: Code m a -> m Exp
unTypeCode (Code syntax) = syntax

-- | Types whose values have syntax.
class Lift t where
  lift :: Quote m => t -> m Exp
  lift = liftData

  liftTyped :: Quote m => t -> Code m t
  liftTyped = Code . lift

liftData :: t -> m Exp
liftData _ = errorWithoutStackTrace "lift: idler has no Template Haskell"

instance Lift ()
instance Lift Bool
instance Lift Char
instance Lift Integer
instance Lift Natural
instance Lift Float
instance Lift Double
instance Lift Int
instance Lift Int8
instance Lift Int16
instance Lift Int32
instance Lift Int64
instance Lift Word
instance Lift Word8
instance Lift Word16
instance Lift Word32
instance Lift Word64
instance Lift a => Lift [a]
instance Lift a => Lift (Maybe a)
instance Lift a => Lift (NonEmpty a)
instance Lift a => Lift (Ratio a)
instance (Lift a, Lift b) => Lift (Either a b)
instance (Lift a, Lift b) => Lift (a, b)
instance (Lift a, Lift b, Lift c) => Lift (a, b, c)

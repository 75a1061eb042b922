-- | Meta gears: what wraps every gear of a flow.
module Control.Gear.Meta
  ( Meta (..), Layer (..), Step (..), Outcome (..), Source (..), Keys (..), layered, meta, retrying, replacing
  ) where

import Control.Applicative ((<|>))
import Control.DeepSeq (NFData, force)
import Control.Exception
import Control.Gear.Flow
import Data.IORef (IORef)
import Data.Maybe (isJust)
import Data.Typeable
import GHC.Exts (Any)
import GHC.Fingerprint.Type (Fingerprint)
import System.Exit (ExitCode)
import Unsafe.Coerce (unsafeCoerce)

-- | In @a <> b@, @a@ wraps @b@.
data Meta = Meta
  { withLayer :: forall r. (Layer -> IO r) -> IO r -- ^ Brackets one run of a flow.
  , metaKeys :: Maybe Keys
  , standIns :: [Any] -- ^ Code that takes the place of the flow's own, and so belongs in its key.
  , isTracing :: Bool -- ^ It needs to know the nodes, inputs and causes of gears.
  }

-- | What wraps the gears of one run.
newtype Layer = Layer (forall a. Typeable a => Step -> IO (Outcome a) -> IO (Outcome a))

-- | A gear, as meta gears see it.
data Step = Step
  { stepName :: String
  , stepNumber :: !Int
  , stepInputs :: [Int] -- ^ The gears whose results it uses.
  , stepCauses :: [Int] -- ^ Those from whose results a @goto@ chose it.
  , stepKey :: !Fingerprint -- ^ Of use only if the meta gear has 'Keys'.
  , stepRuns :: !(IORef Int) -- ^ How often its own code has started.
  }

-- | A gear's result, and how it was had.
data Outcome a = Outcome
  {outcomeValue :: a, outcomeSource :: !Source, outcomeNode :: !Int, outcomeDigest :: !(Maybe Fingerprint)}

-- | What gave a result.
data Source = Computed | Performed | Replaced | Restored
  deriving (Eq)

-- | How checkpoints name things. It is a value so that other flows link none of this code.
data Keys = Keys
  { closureKey :: forall a. a -> IO Fingerprint
  , combinedKey :: [Fingerprint] -> Fingerprint
  , outcomeKey :: forall a. Typeable a => Step -> Outcome a -> IO Fingerprint
  }

instance Semigroup Meta where
  outer <> inner = Meta
    { withLayer = \run -> withLayer outer $ \(Layer a) -> withLayer inner $ \(Layer b) ->
        run (Layer (\step -> a step . b step))
    , metaKeys = metaKeys outer <|> metaKeys inner
    , standIns = standIns outer ++ standIns inner
    , isTracing = isTracing outer || isTracing inner
    }

instance Monoid Meta where
  mempty = layered (Layer (const id))

-- | A meta gear that keeps no state.
layered :: Layer -> Meta
layered layer = Meta {withLayer = ($ layer), metaKeys = Nothing, standIns = [], isTracing = False}

-- | Wraps each gear in a function of its name. Gears run at the same time, in several threads.
meta :: (forall a. String -> IO a -> IO a) -> Meta
meta wrap = layered (Layer (wrap . stepName))

-- | Gives a gear that throws that many more attempts. Asynchronous exceptions and 'ExitCode' are not retried.
retrying :: Int -> Meta
retrying more = layered (Layer (const (attempt more)))
  where
    attempt :: Int -> IO a -> IO a
    attempt left body
      | left <= 0 = body
      | otherwise = tryJust failure body >>= either (\() -> attempt (left - 1) body) pure
    failure e
      | isJust (fromException @SomeAsyncException e) || isJust (fromException @ExitCode e) = Nothing
      | otherwise = Just ()

-- | Runs an action in place of each gear of that name. If their types differ, it throws 'WrongStandIn'.
replacing :: forall a. (Typeable a, NFData a) => String -> IO a -> Meta
replacing name standIn = (layered (Layer replace)) {standIns = [unsafeCoerce (name, standIn)]}
  where
    replace :: forall b. Typeable b => Step -> IO (Outcome b) -> IO (Outcome b)
    replace step body
      | stepName step /= name = body
      | Just Refl <- eqT @a @b = (\value -> Outcome value Replaced 0 Nothing) <$> (standIn >>= evaluate . force)
      | otherwise = throwIO (WrongStandIn name (typeRep (Proxy @b)) (typeRep (Proxy @a)))

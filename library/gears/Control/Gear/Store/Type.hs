-- | What stores in memory and on disk have in common.
module Control.Gear.Store.Type (Store (..), Snapshot (..), History (..), Version, lookUp, StoreError (..)) where

import Control.Exception (Exception)
import Data.ByteString.Type (ByteString)
import Data.Typeable (TypeRep, Typeable)

-- | 0 is the empty store, and each put adds 1.
type Version = Int

-- | Keys and their values, in every version so far.
data Store = Store
  { append :: forall a. Typeable a => String -> a -> ByteString -> IO Version -- ^ Takes a value and its encoding.
  , latestSnapshot :: IO Snapshot
  }

-- | One version of a store. It never changes.
data Snapshot = Snapshot {snapshotVersion :: !Version, snapshotHistory :: !History}

-- | All versions up to some moment.
data History = History {valueAt :: forall a. Typeable a => Version -> String -> Maybe a, keysAt :: Version -> [String]}

-- | A key's value.
lookUp :: Typeable a => Snapshot -> String -> Maybe a
lookUp (Snapshot wanted history) = valueAt history wanted

-- | Each names the key first.
data StoreError
  = NotStorable String TypeRep -- ^ The value holds one of this type.
  | WrongType String String TypeRep -- ^ The type that is stored, and the one that was wanted.
  | ChangedType String TypeRep -- ^ This type, or one that it holds, was declared otherwise when it was stored.
  deriving (Eq)

instance Exception StoreError

instance Show StoreError where
  show (NotStorable key part) =
    "put: " ++ valueOf key ++ " holds a value of type " ++ show part ++ ", which cannot be stored"
  show (WrongType key stored wanted) = "get: " ++ valueOf key ++ " has the type " ++ stored ++ ", not " ++ show wanted
  show (ChangedType key wanted) = "get: " ++ valueOf key ++ " was stored under another definition of " ++ show wanted

valueOf :: String -> String
valueOf key = "the value of \"" ++ key ++ "\""

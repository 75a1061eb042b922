-- | Stores in memory. One persistent tree holds each key with all its values, so a version costs one entry.
module Control.Gear.Store.Memory (newStore) where

import Control.Applicative ((<|>))
import Control.Concurrent.MVar
import Control.Exception (evaluate, throw)
import Control.Gear.Store.Trie
import Control.Gear.Store.Type
import Control.Gear.Store.Wire
import Data.IORef
import Data.IntMap.Strict (IntMap)
import qualified Data.IntMap.Strict as IntMap
import Data.List (sortOn)
import Data.Maybe (fromMaybe)
import Data.Typeable

data Value = forall a. Typeable a => Value !a

-- | The latest version, and the values of each key by the version that put them.
data State = State !Version !(Trie (IntMap Value))

-- | An empty store.
newStore :: IO Store
newStore = do
  state <- newIORef (State 0 emptyTrie)
  writer <- newMVar ()
  let add :: Typeable a => String -> a -> bytes -> IO Version
      add key value _ = evaluate (toUtf8 key) >>= \name -> withMVar writer $ \() -> do
        State previous tree <- readIORef state
        let !new = previous + 1
            extend = IntMap.insert new (Value value) . fromMaybe IntMap.empty
        -- Readers get it evaluated, so they never wait for a writer.
        new <$ (atomicWriteIORef state $! State new (alterTrie extend name tree))
  pure (Store add (readIORef state >>= \(State latest tree) -> pure (Snapshot latest (history tree))))

history :: Trie (IntMap Value) -> History
history tree = History {valueAt, keysAt}
  where
    valueAt :: forall a. Typeable a => Version -> String -> Maybe a
    valueAt wanted key = do
      (_, Value value) <- lookupTrie (toUtf8 key) tree >>= IntMap.lookupLE wanted
      cast value <|> throw (WrongType key (show (typeOf value)) (typeRep (Proxy @a)))
    keysAt wanted =
      [fromUtf8 name | (name, _) <- sortOn fst (filter ((<= wanted) . fst . IntMap.findMin . snd) (trieItems tree))]

-- | Strategies for tuples.
module Control.Parallel.Strategies.Tuple
  ( evalTuple2, evalTuple3, evalTuple4, evalTuple5, evalTuple6, evalTuple7, evalTuple8, evalTuple9
  , parTuple2, parTuple3, parTuple4, parTuple5, parTuple6, parTuple7, parTuple8, parTuple9
  ) where

import Control.Parallel.Strategies.Eval (Strategy, rparWith)

-- | Evaluates the parts of a pair in order.
evalTuple2 :: Strategy a -> Strategy b -> Strategy (a, b)
evalTuple2 sa sb (a, b) = (,) <$> sa a <*> sb b

-- | Sparks each part of a pair.
parTuple2 :: Strategy a -> Strategy b -> Strategy (a, b)
parTuple2 sa sb = evalTuple2 (rparWith sa) (rparWith sb)

-- | Evaluates the parts of a triple in order.
evalTuple3 :: Strategy a -> Strategy b -> Strategy c -> Strategy (a, b, c)
evalTuple3 sa sb sc (a, b, c) = (,,) <$> sa a <*> sb b <*> sc c

-- | Sparks each part of a triple.
parTuple3 :: Strategy a -> Strategy b -> Strategy c -> Strategy (a, b, c)
parTuple3 sa sb sc = evalTuple3 (rparWith sa) (rparWith sb) (rparWith sc)

-- | Evaluates the parts of a 4-tuple in order.
evalTuple4 :: Strategy a -> Strategy b -> Strategy c -> Strategy d -> Strategy (a, b, c, d)
evalTuple4 sa sb sc sd (a, b, c, d) = (,,,) <$> sa a <*> sb b <*> sc c <*> sd d

-- | Sparks each part of a 4-tuple.
parTuple4 :: Strategy a -> Strategy b -> Strategy c -> Strategy d -> Strategy (a, b, c, d)
parTuple4 sa sb sc sd = evalTuple4 (rparWith sa) (rparWith sb) (rparWith sc) (rparWith sd)

-- | Evaluates the parts of a 5-tuple in order.
evalTuple5 :: Strategy a -> Strategy b -> Strategy c -> Strategy d -> Strategy e -> Strategy (a, b, c, d, e)
evalTuple5 sa sb sc sd se (a, b, c, d, e) =
  (,,,,) <$> sa a <*> sb b <*> sc c <*> sd d <*> se e

-- | Sparks each part of a 5-tuple.
parTuple5 :: Strategy a -> Strategy b -> Strategy c -> Strategy d -> Strategy e -> Strategy (a, b, c, d, e)
parTuple5 sa sb sc sd se =
  evalTuple5 (rparWith sa) (rparWith sb) (rparWith sc) (rparWith sd) (rparWith se)

-- | Evaluates the parts of a 6-tuple in order.
evalTuple6
  :: Strategy a -> Strategy b -> Strategy c -> Strategy d -> Strategy e
  -> Strategy f -> Strategy (a, b, c, d, e, f)
evalTuple6 sa sb sc sd se sf (a, b, c, d, e, f) =
  (,,,,,) <$> sa a <*> sb b <*> sc c <*> sd d <*> se e <*> sf f

-- | Sparks each part of a 6-tuple.
parTuple6
  :: Strategy a -> Strategy b -> Strategy c -> Strategy d -> Strategy e
  -> Strategy f -> Strategy (a, b, c, d, e, f)
parTuple6 sa sb sc sd se sf =
  evalTuple6 (rparWith sa) (rparWith sb) (rparWith sc) (rparWith sd) (rparWith se) (rparWith sf)

-- | Evaluates the parts of a 7-tuple in order.
evalTuple7
  :: Strategy a -> Strategy b -> Strategy c -> Strategy d -> Strategy e
  -> Strategy f -> Strategy g -> Strategy (a, b, c, d, e, f, g)
evalTuple7 sa sb sc sd se sf sg (a, b, c, d, e, f, g) =
  (,,,,,,) <$> sa a <*> sb b <*> sc c <*> sd d <*> se e <*> sf f <*> sg g

-- | Sparks each part of a 7-tuple.
parTuple7
  :: Strategy a -> Strategy b -> Strategy c -> Strategy d -> Strategy e
  -> Strategy f -> Strategy g -> Strategy (a, b, c, d, e, f, g)
parTuple7 sa sb sc sd se sf sg =
  evalTuple7 (rparWith sa) (rparWith sb) (rparWith sc) (rparWith sd) (rparWith se) (rparWith sf)
    (rparWith sg)

-- | Evaluates the parts of a 8-tuple in order.
evalTuple8
  :: Strategy a -> Strategy b -> Strategy c -> Strategy d -> Strategy e
  -> Strategy f -> Strategy g -> Strategy h -> Strategy (a, b, c, d, e, f, g, h)
evalTuple8 sa sb sc sd se sf sg sh (a, b, c, d, e, f, g, h) =
  (,,,,,,,) <$> sa a <*> sb b <*> sc c <*> sd d <*> se e <*> sf f <*> sg g <*> sh h

-- | Sparks each part of a 8-tuple.
parTuple8
  :: Strategy a -> Strategy b -> Strategy c -> Strategy d -> Strategy e
  -> Strategy f -> Strategy g -> Strategy h -> Strategy (a, b, c, d, e, f, g, h)
parTuple8 sa sb sc sd se sf sg sh =
  evalTuple8 (rparWith sa) (rparWith sb) (rparWith sc) (rparWith sd) (rparWith se) (rparWith sf)
    (rparWith sg) (rparWith sh)

-- | Evaluates the parts of a 9-tuple in order.
evalTuple9
  :: Strategy a -> Strategy b -> Strategy c -> Strategy d -> Strategy e
  -> Strategy f -> Strategy g -> Strategy h -> Strategy i -> Strategy (a, b, c, d, e, f, g, h, i)
evalTuple9 sa sb sc sd se sf sg sh si (a, b, c, d, e, f, g, h, i) =
  (,,,,,,,,) <$> sa a <*> sb b <*> sc c <*> sd d <*> se e <*> sf f <*> sg g <*> sh h <*> si i

-- | Sparks each part of a 9-tuple.
parTuple9
  :: Strategy a -> Strategy b -> Strategy c -> Strategy d -> Strategy e
  -> Strategy f -> Strategy g -> Strategy h -> Strategy i -> Strategy (a, b, c, d, e, f, g, h, i)
parTuple9 sa sb sc sd se sf sg sh si =
  evalTuple9 (rparWith sa) (rparWith sb) (rparWith sc) (rparWith sd) (rparWith se) (rparWith sf)
    (rparWith sg) (rparWith sh) (rparWith si)

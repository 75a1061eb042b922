-- Generic queries and traversals, over derived instances and the library's own.
import Data.Data
import Data.Maybe
import Data.Ratio

data Term = Number Int | Name {label :: String, weight :: Double} | Term :+: Term | Block [Term] (Maybe Char)
  deriving (Show, Data)

everywhere :: Data a => (forall b. Data b => b -> b) -> a -> a
everywhere f = f . gmapT (everywhere f)

collect :: (Data a, Typeable b) => a -> [b]
collect value = maybeToList (cast value) ++ concat (gmapQ collect value)

onInts :: Typeable a => (Int -> Int) -> a -> a
onInts f = fromMaybe id (cast f)

outline :: Data a => a -> String
outline value = "(" ++ unwords (showConstr (toConstr value) : gmapQ outline value) ++ ")"

main :: IO ()
main = do
  let term = Block [Number 1 :+: Name "x" 0.5, Number 2] (Just 'c')
      halve :: Data d => d -> Maybe d
      halve field = cast field >>= \n -> if even n then cast (n `div` 2 :: Int) else Nothing
  print (everywhere (onInts (* 10)) term)
  print (collect term :: [Int], collect term :: String)
  mapM_ putStrLn [outline term, outline (True, (), 3 % 4 :: Rational), outline (Left LT :: Either Ordering Int)]
  print [(showConstr c, constrIndex c, constrFields c, constrFixity c) | c <- dataTypeConstrs (dataTypeOf term)]
  print (readConstr (dataTypeOf term) "Name", readConstr (dataTypeOf 'a') "'b'", readConstr (dataTypeOf term) "Other")
  print (constrRep (toConstr (7 :: Int)), dataTypeRep (dataTypeOf 'a'), dataTypeName (dataTypeOf "list"))
  print (fromConstrB (fromConstr (toConstr (5 :: Int))) (toConstr (Number 0)) :: Term)
  print (gmapQi 1 toConstr term, gmapQl (+) 0 (const 1) term :: Int, gmapQr (:) [] toConstr term)
  print [each halve (2 :: Int, 3 :: Int, 4 :: Int) | Each each <- [Each gmapM, Each gmapMp, Each gmapMo]]

newtype Each = Each (forall a. Data a => (forall d. Data d => d -> Maybe d) -> a -> Maybe a)

import Prelude hiding ((<>))
import Text.PrettyPrint.Annotated.HughesPJClass

main :: IO ()
main = do
  let call name arguments = annotate name (hang (text name) 2 (parens (sep (punctuate comma arguments))))
      doc = call "outer" [call "first" (map int [1 .. 30]), annotate "blank" empty, call "last" [pPrint (Just 'x', [1.5 :: Double])]]
  print (snd (renderSpans (length <$> doc)))
  putStrLn (renderDecorated ('<' :) (++ ">") doc)
  renderDecoratedM print (print . length) (\_ -> pure ()) (putStrLn "end") doc

{-# LANGUAGE DuplicateRecordFields, NoFieldSelectors, OverloadedRecordDot #-}
-- These extensions are newer than GHC 9.0.2, so the output is from reasoning.
data Point = Point {x :: Int, y :: Int} deriving Show
data Circle = Circle {centre :: Point, x :: Double}

x :: String
x = "not a selector"

main :: IO ()
main = do
  let circle = Circle {centre = Point 1 2, x = 0.5}
  print (circle.centre.x + circle.centre.y, circle.x, (show . (.centre)) circle)
  print (map (.centre.y) [circle], ((circle.centre) {y = 5}).y, x)

-- | A trace in the language of Graphviz.
module Control.Gear.Trace.Dot (toDot) where

import Control.Gear.Trace.Record
import Data.List (intercalate)

-- | The critical path is bold and red, and what a @goto@ waited for is dashed.
toDot :: Trace -> String
toDot trace = unlines (["digraph flow {", "  rankdir=LR;", "  node [shape=box];"]
  ++ map box (gears trace) ++ map arrow (edges trace) ++ ["}"])
  where
    box (number, record) = statement (identifier number) (label record : critical (isCritical trace number))
    label record = "label=\"" ++ escape (name record) ++ "\\n" ++ caption record ++ "\""
    arrow edge = statement
      (identifier (from edge) ++ " -> " ++ identifier (to edge))
      (["style=dashed" | not (carriesData edge)] ++ critical (onCriticalPath edge))
    critical yes = ["color=red, penwidth=2" | yes]
    identifier number = 'g' : show number
    statement subject [] = "  " ++ subject ++ ";"
    statement subject attributes = "  " ++ subject ++ " [" ++ intercalate ", " attributes ++ "];"

-- | Graphviz reads backslashes and the entities of HTML inside a label.
escape :: String -> String
escape = concatMap spell . legible
  where
    spell '"' = "\\\""
    spell '\\' = "\\\\"
    spell '&' = "&amp;"
    spell other = [other]

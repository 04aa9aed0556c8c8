;; Shortest paths over persistent maps, lazy sequences, and a multimethod that evaluates trees.
(defn edges [size node]
  (for [step [1 7 31]] [(mod (+ (* node step) step) size) (inc (mod (* node step) 9))]))

(defn distances [size]
  (loop [open (sorted-set [0 0]) known {}]
    (if-let [[cost node :as head] (first open)]
      (if (known node)
        (recur (disj open head) known)
        (recur (into (disj open head) (for [[to weight] (edges size node)] [(+ cost weight) to]))
               (assoc known node cost)))
      known)))

(defmulti value :op)
(defmethod value :leaf [tree] (:n tree))
(defmethod value :sum [tree] (reduce + (map value (:parts tree))))
(defmethod value :most [tree] (apply max (map value (:parts tree))))

(defn tree [depth n]
  (if (zero? depth)
    {:op :leaf :n n}
    {:op (if (even? depth) :sum :most) :parts (mapv #(tree (dec depth) (+ n %)) (range 3))}))

(dotimes [round (Long/parseLong (first *command-line-args*))]
  (println round
           (->> (distances (+ 1000 round)) vals frequencies (sort-by (juxt val key)) (take-last 3))
           (value (tree 6 round))))

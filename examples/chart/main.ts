import { Chart } from 'chart.js/auto';
import { createContext } from 'tilewright/canvas';

const canvas = document.querySelector('canvas')!;
await createContext(canvas); // The only line that Tilewright adds.

new Chart(canvas, {
  type: 'line',
  data: {
    labels: ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'],
    datasets: [{ label: 'Visits', data: [12, 19, 14, 25, 22, 31, 28], tension: 0.4, fill: true }],
  },
});
